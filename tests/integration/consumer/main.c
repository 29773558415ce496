/* An outside program: it knows only thumbkem.h. It prints one digest of everything it computed. */
#include "thumbkem.h"

void report(const char *line);

static uint8_t seed[96], secret[32];
static tkem_shake digest;

#define RUN_MLKEM(set)                                                                             \
    do {                                                                                           \
        tkem_mlkem##set##_keygen_derand(ek, dk, seed);                                             \
        failed |= tkem_mlkem##set##_encaps_derand(ct, secret, ek, seed + 64);                      \
        tkem_shake_absorb(&digest, ct, TKEM_MLKEM##set##_CT_BYTES);                                \
        failed |= tkem_mlkem##set##_decaps(secret, ct, dk);                                        \
        tkem_shake_absorb(&digest, secret, sizeof secret);                                         \
    } while (0)

#define RUN_MLDSA(set)                                                                             \
    do {                                                                                           \
        static uint8_t pk[TKEM_MLDSA##set##_PK_BYTES], sk[TKEM_MLDSA##set##_SK_BYTES];             \
        static uint8_t sig[TKEM_MLDSA##set##_SIG_BYTES];                                           \
        static const uint8_t zeros[32] = {0};                                                      \
        tkem_mldsa##set##_keygen_derand(pk, sk, seed);                                             \
        failed |= tkem_mldsa##set##_sign_derand(sig, seed, sizeof seed, NULL, 0, sk, zeros);       \
        failed |= tkem_mldsa##set##_verify(sig, sizeof sig, seed, sizeof seed, NULL, 0, pk);       \
        tkem_shake_absorb(&digest, sig, sizeof sig);                                               \
    } while (0)

#ifdef ONLY_HASHES
#define run_schemes() 0
#else
static int run_schemes(void) {
    static uint8_t ek[TKEM_MLKEM1024_EK_BYTES], dk[TKEM_MLKEM1024_DK_BYTES];
    static uint8_t ct[TKEM_MLKEM1024_CT_BYTES];
    int failed = 0;

    RUN_MLKEM(512);
    RUN_MLKEM(768);
    RUN_MLKEM(1024);
    tkem_x25519_public_key(ek, seed);
    failed |= tkem_x25519(secret, seed + 32, ek);
    tkem_shake_absorb(&digest, secret, sizeof secret);
    RUN_MLDSA(44);
    RUN_MLDSA(65);
    RUN_MLDSA(87);
    tkem_sha256(ct, seed, sizeof seed);
    tkem_sha512(ct + TKEM_SHA256_BYTES, seed, sizeof seed);
    tkem_shake_absorb(&digest, ct, TKEM_SHA256_BYTES + TKEM_SHA512_BYTES);
    return failed;
}
#endif

int main(void) {
    char line[2 * sizeof secret + 2];

    tkem_shake256(seed, sizeof seed, (const uint8_t *)"consumer", 8);
    tkem_shake128_init(&digest);
    tkem_shake_absorb(&digest, seed + 1, sizeof seed - 1);
    int failed = run_schemes();
    tkem_shake_squeeze(&digest, secret, sizeof secret);

    for (size_t i = 0; i < 2 * sizeof secret; i++) {
        line[i] = "0123456789abcdef"[secret[i / 2] >> (i % 2 ? 0 : 4) & 15];
    }
    line[sizeof line - 2] = '\n';
    line[sizeof line - 1] = '\0';
    report(failed ? "a call failed\n" : line);
    return failed;
}
