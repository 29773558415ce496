/* Runs ML-DSA's rounding on the host, for test_mldsa_rounding.py. */
#include "../../c/mldsa/mldsa.h"

static const mldsa_set sets[2] = {
    {.parts = 44, .low_bits = 18, .gamma2 = 95232, .decompose = tkem_mldsa_decompose_88},
    {.parts = 16, .low_bits = 20, .gamma2 = 261888, .decompose = tkem_mldsa_decompose_32},
};

static int32_t field(const uint8_t *data, unsigned n, unsigned bits) {
    const uint8_t *at = data + n * bits / 8;
    return ((at[0] | at[1] << 8 | at[2] << 16) >> n * bits % 8) & ((1 << bits) - 1);
}

/* For each of `count` values, a multiple of 256, eight results: r1 and r0 of Power2Round; then, for
 * each gamma2, HighBits, UseHint(1, r) and LowBits. */
void round_all(int32_t (*results)[8], const int32_t *values, size_t count) {
    uint8_t zero[128], every[MLDSA_N], high[2][320 + 2], low[416 + 2];
    int32_t p[MLDSA_N];
    for (unsigned n = 0; n < MLDSA_N; n++) {
        zero[n / 2] = 0x44;
        every[n] = (uint8_t)n;
    }
    for (; count; count -= MLDSA_N, values += MLDSA_N, results += MLDSA_N) {
        tkem_mldsa_power2round_4(high[0], low, values, zero);
        for (unsigned n = 0; n < MLDSA_N; n++) {
            results[n][0] = field(high[0], n, 10);
            results[n][1] = 4096 - field(low, n, 13);
        }
        for (unsigned s = 0; s < 2; s++) {
            const unsigned low_bits = sets[s].low_bits;
            for (unsigned hint = 0; hint < 2; hint++) {
                for (unsigned n = 0; n < MLDSA_N; n++) {
                    p[n] = values[n];
                }
                tkem_mldsa_use_hints(high[hint], p, every, every + MLDSA_N * hint, &sets[s]);
            }
            for (unsigned n = 0; n < MLDSA_N; n++) {
                int32_t *three = results[n] + 2 + 3 * s;
                three[0] = field(high[0], n, 24 - low_bits);
                three[1] = field(high[1], n, 24 - low_bits);
                three[2] = p[n] - (three[0] << low_bits);
            }
        }
    }
}

/* Writes each number in decimal on a line of its own, and returns the length of all that. */
size_t write_lines(char *text, const int32_t *numbers, size_t count) {
    char *at = text;
    for (size_t i = 0; i < count; i++) {
        char digits[10], *digit = digits;
        uint32_t rest = (uint32_t)(numbers[i] < 0 ? -numbers[i] : numbers[i]);
        if (numbers[i] < 0) {
            *at++ = '-';
        }
        do {
            *digit++ = (char)('0' + rest % 10);
        } while (rest /= 10);
        while (digit > digits) {
            *at++ = *--digit;
        }
        *at++ = '\n';
    }
    return (size_t)(at - text);
}

/* As signing does, with `parts` for w - c s2. */
uint32_t make_hints(int32_t parts[MLDSA_N], const int32_t ct0[MLDSA_N], unsigned set) {
    return tkem_mldsa_make_hints(parts, ct0, &sets[set]);
}
