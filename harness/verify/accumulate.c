/* Prints the accumulated hash of as many tests as the host has asked for. */
#include "accumulate.h"

#define TESTS (*(const uint32_t *)0x21000000)

static tkem_shake source, sink;

void draw(uint8_t *out, size_t len) {
    tkem_shake_squeeze(&source, out, len);
}

void absorb(const uint8_t *in, size_t len) {
    tkem_shake_absorb(&sink, in, len);
}

void require_same(const uint8_t *a, const uint8_t *b, size_t len) {
    for (size_t i = 0; i < len; i++) {
        if (a[i] != b[i]) {
            hal_fail("two results differ that must be equal");
        }
    }
}

int main(void) {
    tkem_shake128_init(&source);
    tkem_shake128_init(&sink);
    for (uint32_t test = 0; test < TESTS; test++) {
        run_test();
    }
    uint8_t hash[32];
    tkem_shake_squeeze(&sink, hash, sizeof hash);
    hal_print_hex(hash, sizeof hash);
    return 0;
}
