/* ML-DSA with one polynomial of words. The rows of a product take three bytes a coefficient. */
#ifndef TKEM_MLDSA_COMPACT_H
#define TKEM_MLDSA_COMPACT_H

#include "../../kernels/mldsa_sparse.h"

/* rho stays in the key, and each entry absorbs it anew. */
typedef const uint8_t *mldsa_rho;

static inline void mldsa_load_rho(mldsa_rho *rho, const uint8_t *bytes) {
    *rho = bytes;
}

static inline void mldsa_xof_first(tkem_xof *xof, const mldsa_rho *rho, unsigned index) {
    const uint8_t tail[3] = {(uint8_t)index, (uint8_t)(index >> 8), TKEM_SHAKE_SUFFIX};
    tkem_sponge_clear(xof->lanes);
    tkem_keccak_xor(xof->lanes, *rho, 0, 32);
    tkem_keccak_xor(xof->lanes, tail, 32, sizeof tail);
    xof->lanes[TKEM_SHAKE128_RATE / 4 - 1] = UINT32_C(1) << 31; /* the last bit of the padding */
    tkem_xof_next(xof);
}

typedef uint8_t mldsa_sum;
#define MLDSA_SUM_WIDTH 3
#define mldsa_sample_multiply tkem_mldsa_sample_multiply24

static inline uint32_t mldsa_parts_at(const mldsa_sum *parts, unsigned n) {
    const uint8_t *bytes = parts + 3 * n;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16;
}

#define MLDSA_SUBTRACT_PARTS(bits) tkem_mldsa_subtract_packed_##bits

/* Key generation sums this many rows at a time, and transforms s1 anew for each such batch. */
#define MLDSA_KEY_BATCH 3

#define MLDSA_KEY_ROOM(k, l) (256 + 192 * MLDSA_KEY_BATCH)
#define MLDSA_VERIFY_ROOM(k, l) (256 + 192)
#define MLDSA_HOLDS_Z 0
#define MLDSA_DIGEST_AT(k) 192
#define MLDSA_SIGN_ROOM(k, z_words) (256 + 192 * (k))
#define MLDSA_EXPANDED_ROOM(k, z_words) (256 * (2 + (k)))

#endif
