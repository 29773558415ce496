/* MakeHint (Algorithm 39), from the parts of w that signing already has. */
#include "mldsa.h"

/* The low part is that of w, less c s2. With ct0 added, the high part stays as long as the sum lies
 * in (-gamma2, gamma2]; where the high part is 0, -gamma2 belongs to it too. */
uint32_t tkem_mldsa_make_hints(mldsa_sum *parts, const int32_t ct0[MLDSA_N], const mldsa_set *set) {
    const uint32_t gamma2 = set->gamma2, low_mask = (UINT32_C(1) << set->low_bits) - 1;
    const uint32_t high_mask = UINT32_C(0xffffff) - low_mask;
    uint32_t weight = 0, too_large = 0;
    for (unsigned at = 0; at < MLDSA_N / 8; at++) {
        uint32_t byte = 0;
        for (unsigned n = 8 * at; n < 8 * at + 8; n++) {
            uint32_t both = mldsa_parts_at(parts, n) + gamma2, product = (uint32_t)ct0[n];
            uint32_t sum = (both & low_mask) + product; /* plus gamma2, like `both` */
            uint32_t high_is_set = tkem_opaque(0 - (both & high_mask)) >> 31;
            uint32_t hint = tkem_opaque((sum - high_is_set) | (2 * gamma2 - sum)) >> 31;
            too_large |= (gamma2 - 1 - product) | (gamma2 - 1 + product);
            weight += hint;
            byte = byte >> 1 | hint << 7;
        }
        ((uint8_t *)parts)[at] = (uint8_t)byte;
    }
    return weight + (tkem_opaque(too_large) >> 31) * MLDSA_N;
}
