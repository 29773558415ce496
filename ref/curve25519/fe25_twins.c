/* The field of p = 2^255 - 19 on ten signed limbs. Right shifts of negative numbers are taken to be
 * arithmetic, as gcc and clang define them. */
#include "../../c/common/products.h"
#include "../../c/common/words.h"
#include "../../c/kernels/curve25519_radix25.h"

static unsigned fe25_width(unsigned limb) {
    return 26 - (limb & 1);
}

static unsigned fe25_shift(unsigned limb) {
    return (51 * limb + 1) >> 1;
}

/* The low `width` bits as a signed number. */
static int32_t fe25_signed_field(uint32_t bits, unsigned width) {
    return (int32_t)(bits << (32 - width)) >> (32 - width);
}

/* Turns ten columns into signed limbs, with rounded carries. 2^255 = 19 modulo p. */
static inline void fe25_carry(int32_t h[10], const int64_t columns[10]) {
    int64_t sum = 0;
#pragma GCC unroll 5
    for (unsigned i = 0; i < 10; i += 2) {
        sum += columns[i];
        h[i] = fe25_signed_field((uint32_t)sum, 26);
        sum = ((sum + (1 << 25)) >> 26) + columns[i + 1];
        h[i + 1] = fe25_signed_field((uint32_t)sum, 25);
        sum = (sum + (1 << 24)) >> 25;
    }
    sum = h[0] + tkem_signed_long_product((int32_t)sum, 19);
    h[0] = fe25_signed_field((uint32_t)sum, 26);
    h[1] += (int32_t)((sum + (1 << 25)) >> 26);
}

/* Limb j, scaled for its product with limb i: two odd limbs meet one bit above their column, and a
 * product past limb 9 wraps around. */
static inline int32_t fe25_weighted(int32_t limb, unsigned i, unsigned j) {
    const int32_t wrapped = i + j >= 10 ? 19 * limb : limb;
    return i & j & 1 ? 2 * wrapped : wrapped;
}

void tkem_ref_fe_mul(int32_t h[10], const int32_t f[10], const int32_t g[10]) {
    int64_t columns[10];
#pragma GCC unroll 10
    for (unsigned k = 0; k < 10; k++) {
        int64_t sum = 0;
#pragma GCC unroll 10
        for (unsigned i = 0; i < 10; i++) {
            unsigned j = i <= k ? k - i : k + 10 - i;
            sum += tkem_signed_long_product(f[i], fe25_weighted(g[j], i, j));
        }
        columns[k] = sum;
    }
    fe25_carry(h, columns);
}

void tkem_ref_fe_sqr(int32_t h[10], const int32_t f[10]) {
    int64_t columns[10];
#pragma GCC unroll 10
    for (unsigned k = 0; k < 10; k++) {
        int64_t sum = 0;
#pragma GCC unroll 10
        for (unsigned i = 0; i < 10; i++) {
            unsigned j = i <= k ? k - i : k + 10 - i;
            if (i <= j) {
                sum += tkem_signed_long_product(i < j ? 2 * f[i] : f[i], fe25_weighted(f[j], i, j));
            }
        }
        columns[k] = sum;
    }
    fe25_carry(h, columns);
}

void tkem_ref_fe25_butterfly(int32_t f[10], int32_t g[10]) {
    for (unsigned i = 0; i < 10; i++) {
        int32_t difference = f[i] - g[i];
        f[i] += g[i];
        g[i] = difference;
    }
}

void tkem_ref_fe25_swap_butterflies(int32_t points[40], uint32_t swap) {
    int32_t mask = (int32_t)tkem_opaque(0 - swap);
    for (unsigned i = 0; i < 20; i++) {
        int32_t change = mask & (points[i] ^ points[20 + i]);
        points[i] ^= change;
        points[20 + i] ^= change;
    }
    tkem_ref_fe25_butterfly(points, points + 10);
    tkem_ref_fe25_butterfly(points + 20, points + 30);
}

void tkem_ref_fe25_doubling_factors(int32_t factors[20], const int32_t squares[20]) {
    int64_t columns[10];
    for (unsigned i = 0; i < 10; i++) {
        factors[i] = squares[i] - squares[10 + i];
        columns[i] = squares[10 + i] + tkem_signed_long_product(factors[i], 121666);
    }
    fe25_carry(factors + 10, columns);
}

void tkem_ref_fe25_lookup(int32_t h[10], const uint32_t *column, uint32_t index) {
    uint32_t words[9];
    tkem_scan_words(words, column, TKEM_FE25_LOOKUP_ENTRIES, 8, index);
    words[8] = 0;
    for (unsigned i = 0; i < 10; i++) {
        const uint32_t *at = &words[fe25_shift(i) >> 5];
        unsigned bit = fe25_shift(i) & 31;
        h[i] = fe25_signed_field(at[0] >> bit | at[1] << 1 << (31 - bit), fe25_width(i));
    }
}

void tkem_ref_fe25_decode(int32_t h[10], const uint8_t s[32]) {
    int64_t columns[10];
    for (unsigned i = 0; i < 10; i++) {
        uint32_t word = tkem_load_word(&s[fe25_shift(i) >> 3]);
        columns[i] = word >> (fe25_shift(i) & 7) & ((UINT32_C(1) << fe25_width(i)) - 1);
    }
    fe25_carry(h, columns);
}

/* |f| < p, so the result is f, or f + p = f - 19 modulo 2^255 if f is negative. */
void tkem_ref_fe25_encode(uint32_t out[8], const int32_t f[10]) {
    int32_t carry = 0;
    for (unsigned i = 0; i < 10; i++) {
        carry = (f[i] + carry) >> fe25_width(i);
    }
    carry *= 19;
    uint32_t pending = 0;
    for (unsigned i = 0; i < 10; i++) {
        unsigned width = fe25_width(i), bit = fe25_shift(i) & 31;
        uint32_t limb = (uint32_t)(f[i] + carry) & ((UINT32_C(1) << width) - 1);
        carry = (f[i] + carry) >> width;
        pending |= limb << bit;
        if (bit + width >= 32) {
            *out++ = pending;
            pending = limb >> (32 - bit);
        }
    }
    *out = pending;
}
