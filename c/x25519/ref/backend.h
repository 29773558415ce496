/* X25519 on 25/26-bit limbs, in plain C. */
#ifndef TKEM_X25519_REF_H
#define TKEM_X25519_REF_H

#include "../../kernels/curve25519_radix25.h"

/* h = f^(2^squarings) * g, where h is not g. */
static inline void fe25_power_step(int32_t *h, const int32_t *f, unsigned squarings,
                                   const int32_t *g) {
    for (; squarings > 0; squarings--, f = h) {
        tkem_fe_sqr(h, f);
    }
    tkem_fe_mul(h, h, g);
}

/* x * z^(p - 2), with p - 2 = 2^5 (2^250 - 1) + 11. Comments give exponents; [n] is 2^n - 1. */
static inline void fe25_divide(uint32_t out[8], const int32_t x[10], const int32_t z[10]) {
    int32_t eleven[10], a[10], b[10], c[10];
    tkem_fe_sqr(a, z);                /* 2 */
    fe25_power_step(b, a, 2, z);      /* 9 */
    tkem_fe_mul(eleven, a, b);        /* 11 */
    fe25_power_step(c, eleven, 1, b); /* [5] */
    fe25_power_step(a, c, 5, c);      /* [10] */
    fe25_power_step(b, a, 10, a);     /* [20] */
    fe25_power_step(c, b, 20, b);     /* [40] */
    fe25_power_step(c, c, 10, a);     /* [50] */
    fe25_power_step(a, c, 50, c);     /* [100] */
    fe25_power_step(b, a, 100, a);    /* [200] */
    fe25_power_step(b, b, 50, c);     /* [250] */
    fe25_power_step(b, b, 5, eleven);
    tkem_fe_mul(b, b, x);
    tkem_fe25_encode(out, b);
}

#include "../radix25/formulas.h"

#endif
