/* An outside program: it knows only thumbkem.h. It prints one digest of everything it computed. */
#include "thumbkem.h"

void report(const char *line);

/* A test may put the self-tests of all schemes in the place of the next line. */
#define run_schemes(answers) 0

int main(void) {
    static uint8_t seed[96], secret[32];
    static tkem_shake digest;
    char line[2 * sizeof secret + 2];

    tkem_shake256(seed, sizeof seed, (const uint8_t *)"consumer", 8);
    tkem_shake128_init(&digest);
    tkem_shake_absorb(&digest, seed + 1, sizeof seed - 1);
    int failed = run_schemes(&digest);
    tkem_shake_squeeze(&digest, secret, sizeof secret);

    for (size_t i = 0; i < 2 * sizeof secret; i++) {
        line[i] = "0123456789abcdef"[secret[i / 2] >> (i % 2 ? 0 : 4) & 15];
    }
    line[sizeof line - 2] = '\n';
    line[sizeof line - 1] = '\0';
    report(failed ? "a call failed\n" : line);
    return failed;
}
