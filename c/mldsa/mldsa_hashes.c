#include "hashes.h"

void tkem_mldsa_hash_start(mldsa_hash *h, const uint8_t *in, size_t len) {
    tkem_sponge_clear(h->state);
    h->position = (uint32_t)tkem_sponge_absorb(h->state, TKEM_SHAKE256_RATE, 0, in, len);
}

TKEM_NOINLINE void tkem_mldsa_hash(uint8_t *out, size_t out_len, const uint8_t *in, size_t len) {
    mldsa_hash h;
    tkem_mldsa_hash_start(&h, in, len);
    mldsa_pad(&h);
    mldsa_squeeze(&h, out, out_len);
}
