/* MakeHint and UseHint (Algorithms 39 and 40), from the parts that decompose leaves. */
#include "mldsa.h"

/* The low part is that of w, less c s2. With ct0 added, the high part stays as long as the sum lies
 * in (-gamma2, gamma2]; where the high part is 0, -gamma2 belongs to it too. */
TKEM_NOINLINE uint32_t tkem_mldsa_make_hints(mldsa_sum *parts, const int32_t ct0[MLDSA_N],
                                             const mldsa_set *set) {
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

void tkem_mldsa_use_hints(uint8_t *w1, int32_t w[MLDSA_N], const uint8_t *positions,
                          const uint8_t *end, const mldsa_set *set) {
    set->decompose(w1, w);
    for (; positions < end; positions++) {
        int32_t both = w[*positions];
        uint32_t high = ((uint32_t)both + set->gamma2) >> set->low_bits, moved;
        if (both > (int32_t)(high << set->low_bits)) {
            moved = high + 1 == set->parts ? 0 : high + 1;
        } else {
            moved = (high ? high : set->parts) - 1;
        }
        unsigned start = *positions * (24u - set->low_bits);
        uint8_t *byte = w1 + start / 8;
        for (uint32_t change = (high ^ moved) << start % 8; change; change >>= 8) {
            *byte++ ^= (uint8_t)change;
        }
    }
}
