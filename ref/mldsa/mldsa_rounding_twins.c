#include "../../c/common/products.h"
#include "../../c/kernels/mldsa_rounding.h"
#include "mldsa_fields.h"

#define MLDSA_ROUNDING_Q UINT32_C(8380417)

/* All ones if a < b, for numbers that differ by less than 2^31. A compiler that knows the range of
 * the difference makes a comparison of it: an IT block on a Cortex-M4, and elsewhere a branch. */
static uint32_t mldsa_below(uint32_t a, uint32_t b) {
    const uint32_t difference = TKEM_CORTEX_M_DSP ? a - b : tkem_opaque(a - b);
    return tkem_opaque(0 - (difference >> 31));
}

/* x mod q, for |x| < q. */
static uint32_t mldsa_residue(int32_t x) {
    return (uint32_t)x + (mldsa_below((uint32_t)x, 0) & MLDSA_ROUNDING_Q);
}

/* Algorithm 35. */
static void mldsa_power2round(uint8_t *t1, uint8_t *t0, const int32_t *p, const uint8_t *s2,
                              int32_t eta, unsigned bits) {
    mldsa_writer highs, lows;
    mldsa_write_to(&highs, t1);
    mldsa_write_to(&lows, t0);
    for (unsigned i = 0; i < 256; i++) {
        uint32_t t = mldsa_residue(p[i] + eta - mldsa_field(s2, i, bits));
        uint32_t high = (t + 4095) >> 13;
        mldsa_write(&highs, high, 10);
        mldsa_write(&lows, 4096 - (t - (high << 13)), 13);
    }
}

/* Algorithm 36. A division's time would depend on r, so inverse = ceil(2^48 / step) replaces it. */
static void mldsa_decompose(uint8_t *w1, int32_t *p, uint32_t parts, uint32_t step,
                            uint32_t inverse, unsigned bits) {
    mldsa_writer highs;
    mldsa_write_to(&highs, w1);
    for (unsigned i = 0; i < 256; i++) {
        uint32_t r = mldsa_residue(p[i]);
        uint32_t high = (uint32_t)(tkem_long_product(r + step / 2 - 1, inverse) >> 48);
        uint32_t stays = mldsa_below(high, parts);
        int32_t low = (int32_t)r - (int32_t)(tkem_product(high, step) + (~stays & 1));
        mldsa_write(&highs, high & stays, bits);
        p[i] = low + (int32_t)((high & stays) << (24 - bits));
    }
}

/* 1 if |x mod+- 2^bits| >= bound, else 0. */
static uint32_t mldsa_is_large(uint32_t x, uint32_t bound, unsigned bits) {
    uint32_t modulus = UINT32_C(1) << bits;
    x &= modulus - 1;
    return ~mldsa_below(x, bound) & ~mldsa_below(modulus - x, bound) & 1;
}

static uint32_t mldsa_count_large(const int32_t *p, uint32_t bound, unsigned bits) {
    uint32_t count = 0;
    for (unsigned i = 0; i < 256; i++) {
        count += mldsa_is_large((uint32_t)p[i], bound, bits);
    }
    return count;
}

/* a or b, from a + 1024 b, modulo 2^32. */
static uint32_t mldsa_half(int32_t pair, uint32_t high) {
    uint32_t biased = (uint32_t)pair + 512 + (UINT32_C(512) << 10);
    return ((biased >> 10 * high) & 1023) - 512;
}

static uint32_t mldsa_subtract(int32_t *p, const int32_t *pair, uint32_t high, uint32_t bound,
                               unsigned bits) {
    for (unsigned i = 0; i < 256; i++) {
        p[i] = (int32_t)((uint32_t)p[i] - mldsa_half(pair[i], high));
    }
    return mldsa_count_large(p, bound, bits);
}

/* Fields as wide as the check are those of z, and centred. The writer stays behind the reader. */
static uint32_t mldsa_subtract_packed(uint8_t *p, const int32_t *pair, uint32_t high,
                                      uint32_t bound, unsigned bits, unsigned width) {
    uint32_t count = 0, centre = width == bits ? UINT32_C(1) << (bits - 1) : 0;
    mldsa_writer writer;
    mldsa_write_to(&writer, p);
    for (unsigned i = 0; i < 256; i++) {
        uint32_t field = (uint32_t)mldsa_field(p, i, width) - mldsa_half(pair[i], high);
        mldsa_write(&writer, field, width);
        count += mldsa_is_large(field - centre, bound, bits);
    }
    return count;
}

void tkem_ref_mldsa_power2round_2(uint8_t t1[320], uint8_t t0[416], const int32_t p[256],
                                  const uint8_t s2[96]) {
    mldsa_power2round(t1, t0, p, s2, 2, 3);
}

void tkem_ref_mldsa_power2round_4(uint8_t t1[320], uint8_t t0[416], const int32_t p[256],
                                  const uint8_t s2[128]) {
    mldsa_power2round(t1, t0, p, s2, 4, 4);
}

void tkem_ref_mldsa_decompose_88(uint8_t w1[192], int32_t p[256]) {
    mldsa_decompose(w1, p, 44, 190464, 1477838210, 6);
}

void tkem_ref_mldsa_decompose_32(uint8_t w1[128], int32_t p[256]) {
    mldsa_decompose(w1, p, 16, 523776, 537395713, 4);
}

uint32_t tkem_ref_mldsa_count_large_18(const int32_t p[256], uint32_t bound) {
    return mldsa_count_large(p, bound, 18);
}

uint32_t tkem_ref_mldsa_count_large_20(const int32_t p[256], uint32_t bound) {
    return mldsa_count_large(p, bound, 20);
}

uint32_t tkem_ref_mldsa_subtract_z_18(uint8_t p[576], const int32_t pair[256], uint32_t high,
                                      uint32_t bound) {
    return mldsa_subtract_packed(p, pair, high, bound, 18, 18);
}

uint32_t tkem_ref_mldsa_subtract_packed_18(uint8_t p[768], const int32_t pair[256], uint32_t high,
                                           uint32_t bound) {
    return mldsa_subtract_packed(p, pair, high, bound, 18, 24);
}

uint32_t tkem_ref_mldsa_subtract_parts_18(int32_t p[256], const int32_t pair[256], uint32_t high,
                                          uint32_t bound) {
    return mldsa_subtract(p, pair, high, bound, 18);
}

uint32_t tkem_ref_mldsa_subtract_z_20(uint8_t p[640], const int32_t pair[256], uint32_t high,
                                      uint32_t bound) {
    return mldsa_subtract_packed(p, pair, high, bound, 20, 20);
}

uint32_t tkem_ref_mldsa_subtract_packed_20(uint8_t p[768], const int32_t pair[256], uint32_t high,
                                           uint32_t bound) {
    return mldsa_subtract_packed(p, pair, high, bound, 20, 24);
}

uint32_t tkem_ref_mldsa_subtract_parts_20(int32_t p[256], const int32_t pair[256], uint32_t high,
                                          uint32_t bound) {
    return mldsa_subtract(p, pair, high, bound, 20);
}
