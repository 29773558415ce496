/* What ML-DSA's arithmetic and sampling twins share. Signed shifts and narrowing are taken as two's
 * complement. */
#ifndef TKEM_MLDSA_TWINS_H
#define TKEM_MLDSA_TWINS_H

#include "../../c/common/products.h"

enum {
    MLDSA_RING_N = 256,
    MLDSA_RING_Q = 8380417,
    MLDSA_RING_Q_INVERSE = 58728449, /* modulo R = 2^32 */
    MLDSA_RING_R = 4193792           /* modulo q */
};

/* x / R, at most |x| / R + q / 2 in magnitude. */
static inline int32_t mldsa_ring_divide_by_r(int64_t x) {
    int32_t multiple = (int32_t)((uint32_t)x * (uint32_t)MLDSA_RING_Q_INVERSE);
    return (int32_t)((x - tkem_signed_long_product(multiple, MLDSA_RING_Q)) >> 32);
}

static inline int32_t mldsa_ring_product(int32_t a, int32_t b) {
    return mldsa_ring_divide_by_r(tkem_signed_long_product(a, b));
}

static inline int32_t mldsa_ring_reduce(int32_t x) {
    return mldsa_ring_product(x, MLDSA_RING_R);
}

static inline int32_t mldsa_ring_load24(const uint8_t bytes[3]) {
    return bytes[0] + bytes[1] * 0x100 + (int8_t)bytes[2] * 0x10000;
}

static inline void mldsa_ring_store24(uint8_t bytes[3], int32_t x) {
    for (int i = 0; i < 3; i++) {
        bytes[i] = (uint8_t)((uint32_t)x >> 8 * i);
    }
}

#endif
