/* The challenge c. It is public, so it may steer branches and addresses. */
#include "mldsa.h"

enum { MLDSA_SIGN_BYTES = 8 };

/* The standard shuffles coefficients. Here each has its place in c->positions from the start, and
 * owner[x] is one more than the place of the one at position x, or 0. */
TKEM_NOINLINE void tkem_mldsa_sample_challenge(mldsa_challenge *c, mldsa_work *work,
                                               const uint8_t *digest) {
    mldsa_hash *h = (mldsa_hash *)work->room;
    uint8_t *owner = (uint8_t *)(h + 1), *signs = owner + MLDSA_N, *block = signs;
    const unsigned tau = work->set->tau;
    unsigned plus = 0, used = MLDSA_SIGN_BYTES;

    tkem_zero_bytes(owner, MLDSA_N);
    tkem_mldsa_hash_start(h, digest, work->set->digest_bytes);
    mldsa_pad(h);
    mldsa_squeeze(h, block, TKEM_SHAKE256_RATE);
    for (unsigned n = 0; n < tau;) {
        if (used == TKEM_SHAKE256_RATE) {
            block = signs + MLDSA_SIGN_BYTES;
            mldsa_squeeze(h, block, TKEM_SHAKE256_RATE);
            used = 0;
        }
        unsigned i = MLDSA_N - tau + n, j = block[used++];
        if (j > i) {
            continue;
        }
        unsigned moved = owner[i] = owner[j];
        if (moved) {
            c->positions[moved - 1] = (uint8_t)i;
        }
        unsigned place = (signs[n >> 3] >> (n & 7)) & 1 ? tau - 1 - (n - plus) : plus++;
        c->positions[place] = (uint8_t)j;
        owner[j] = (uint8_t)(place + 1);
        n++;
    }
    c->plus = (uint8_t)plus;
}

void tkem_mldsa_transform_challenge(int32_t p[MLDSA_N], const mldsa_set *set,
                                    const mldsa_challenge *c, int32_t scale) {
    tkem_zero_bytes((uint8_t *)p, MLDSA_POLY_BYTES);
    for (unsigned n = 0; n < set->tau; n++) {
        p[c->positions[n]] = n < c->plus ? scale : -scale;
    }
    tkem_mldsa_ntt(p);
}
