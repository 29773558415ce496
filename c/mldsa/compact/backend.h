/* ML-DSA with one polynomial of words. The rows of a product take three bytes a coefficient. */
#ifndef TKEM_MLDSA_COMPACT_H
#define TKEM_MLDSA_COMPACT_H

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
#define MLDSA_SIGN_ROOM(k, l) (256 + 192 * (k))

#define MLDSA_KEY_FRAMES (TKEM_KECCAK_STACK + 432)
#define MLDSA_SIGN_FRAMES (TKEM_KECCAK_STACK + 560)

#endif
