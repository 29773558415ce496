/* Products whose time does not depend on their factors, on cores where that of C's `*` does:
 *
 *   Cortex-M0, M0+, M23  no 64-bit product, and the compiler's routine branches on a carry
 *   Cortex-M3            UMULL, SMULL, UMLAL and SMLAL end early on small factors
 *   RV32I, RV32E         no product at all, and the routine branches on each bit of a factor
 *
 * Elsewhere each is one `*`. Signed shifts and narrowing are taken as two's complement. */
#ifndef TKEM_PRODUCTS_H
#define TKEM_PRODUCTS_H

#include "compiler.h"

/* One copy in each file that needs it keeps both code and frames small. */
#define TKEM_PRODUCT_ROUTINE static TKEM_NOINLINE __attribute__((unused))

#if defined(__riscv) && !defined(__riscv_mul) && !defined(__riscv_zmmul)

TKEM_PRODUCT_ROUTINE uint64_t tkem_long_product(uint32_t a, uint32_t b) {
    uint32_t high = 0, low = 0;
    for (unsigned i = 0; i < 32; i++, b >>= 1) {
        const uint32_t term = a & tkem_opaque(0 - (tkem_opaque(b) & 1));
        low = low >> 1 | (high ^ term) << 31;
        high = (high & term) + ((high ^ term) >> 1); /* half their sum, which cannot overflow */
    }
    return (uint64_t)high << 32 | low;
}

TKEM_PRODUCT_ROUTINE int64_t tkem_signed_long_product(int32_t a, int32_t b) {
    const uint32_t excess = ((uint32_t)a & tkem_opaque((uint32_t)(b >> 31))) +
                            ((uint32_t)b & tkem_opaque((uint32_t)(a >> 31)));
    return (int64_t)(tkem_long_product((uint32_t)a, (uint32_t)b) - ((uint64_t)excess << 32));
}

#define tkem_product(a, b) ((__typeof__((a) * (b)))tkem_long_product((uint32_t)(a), (uint32_t)(b)))

#else

/* For two variables. With a constant, the constant alone steers the compiler's routine. */
#define tkem_product(a, b) ((a) * (b))

#if defined(__ARM_ARCH_7M__) || (defined(__thumb__) && !defined(__thumb2__))

/* The high word from 16-bit halves. No sum overflows, so there is no carry to test. The halves are
 * opaque, or a compiler may recognize the long product. */
TKEM_PRODUCT_ROUTINE uint64_t tkem_long_product(uint32_t a, uint32_t b) {
    const uint32_t a0 = tkem_opaque(a & 0xffff), a1 = tkem_opaque(a >> 16);
    const uint32_t b0 = tkem_opaque(b & 0xffff), b1 = tkem_opaque(b >> 16);
    const uint32_t first = a1 * b0 + (a0 * b0 >> 16), second = a0 * b1 + (first & 0xffff);
    return (uint64_t)(a1 * b1 + (first >> 16) + (second >> 16)) << 32 | a * b;
}

TKEM_PRODUCT_ROUTINE int64_t tkem_signed_long_product(int32_t a, int32_t b) {
    const int32_t a0 = (int32_t)tkem_opaque(a & 0xffff), b0 = (int32_t)tkem_opaque(b & 0xffff);
    const int32_t a1 = (int32_t)tkem_opaque((uint32_t)(a >> 16));
    const int32_t b1 = (int32_t)tkem_opaque((uint32_t)(b >> 16));
    const int32_t first = a1 * b0 + (int32_t)((uint32_t)a0 * (uint32_t)b0 >> 16);
    const int32_t second = a0 * b1 + (first & 0xffff);
    const int32_t high = a1 * b1 + (first >> 16) + (second >> 16);
    return (int64_t)((uint64_t)(uint32_t)high << 32 | (uint32_t)a * (uint32_t)b);
}

#else

#define tkem_long_product(a, b) ((uint64_t)(a) * (b))
#define tkem_signed_long_product(a, b) ((int64_t)(a) * (b))

#endif
#endif

#endif
