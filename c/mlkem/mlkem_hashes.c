#include "hashes.h"

void tkem_mlkem_hash_h(uint8_t out[32], const uint8_t *in, size_t len) {
    tkem_sponge_hash(out, NULL, in, len, TKEM_SHAKE256_RATE << 8 | TKEM_SHA3_SUFFIX, NULL);
}

void tkem_mlkem_hash_g(uint8_t out[32], tkem_seed *rest, const uint8_t a[32], const uint8_t *b,
                       size_t b_len) {
    tkem_sponge_hash(out, a, b, b_len, TKEM_SHA3_512_RATE << 8 | TKEM_SHA3_SUFFIX, rest);
}

void tkem_mlkem_hash_j(uint8_t out[32], const uint8_t z[32], const uint8_t *ct, size_t len) {
    tkem_sponge_hash(out, z, ct, len, TKEM_SHAKE256_RATE << 8 | TKEM_SHAKE_SUFFIX, NULL);
}
