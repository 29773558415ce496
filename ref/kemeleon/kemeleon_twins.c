/* Twins of the conversions between base q and binary. Each is Horner's rule in its output's base,
 * over as many limbs as the input so far can fill. */
#include "../../c/common/products.h"
#include "../../c/common/words.h"
#include "../../c/kernels/kemeleon.h"

#define KEMELEON_Q 3329u
#define KEMELEON_2_TO_40_OVER_Q 330282857u /* rounded up */
#define KEMELEON_WORDS 98
#define KEMELEON_NUMBER_BYTES 391

void tkem_ref_kemeleon_to_binary(uint8_t number[391], const uint8_t t[384],
                                 const uint32_t multiple[5]) {
    uint32_t words[KEMELEON_WORDS];
    for (unsigned i = 0; i < KEMELEON_WORDS; i++) {
        words[i] = tkem_opaque(i < 5 ? multiple[i] : 0);
    }
    for (unsigned pairs = 1; pairs <= 128; pairs++) {
        const uint8_t *pair = t + 384 - 3 * pairs;
        const unsigned filled = 6 + (3 * pairs >> 2); /* q^2 is below 2^24 */
        uint64_t carry =
            (pair[0] | (pair[1] & 15u) << 8) + KEMELEON_Q * (pair[1] >> 4 | pair[2] << 4);
        for (unsigned i = 0; i < filled && i < KEMELEON_WORDS; i++) {
            carry += tkem_long_product(words[i], KEMELEON_Q * KEMELEON_Q);
            words[i] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    for (unsigned i = 0; i < KEMELEON_NUMBER_BYTES; i++) {
        number[i] = (uint8_t)(words[i >> 2] >> 8 * (i & 3));
    }
}

void tkem_ref_kemeleon_from_binary(uint8_t t[384], const uint8_t number[391]) {
    uint16_t digits[256];
    for (unsigned i = 0; i < 256; i++) {
        digits[i] = (uint16_t)tkem_opaque(i == 0 ? number[KEMELEON_NUMBER_BYTES - 1] : 0);
    }
    for (unsigned halves = 1; 2 * halves < KEMELEON_NUMBER_BYTES; halves++) {
        const uint8_t *half = number + KEMELEON_NUMBER_BYTES - 1 - 2 * halves;
        const unsigned filled = 2 + (11 * halves >> 3); /* 16 bits are under 11/8 of a digit */
        uint32_t carry = half[0] | (uint32_t)half[1] << 8;
        for (unsigned i = 0; i < filled && i < 256; i++) {
            const uint32_t sum = (uint32_t)digits[i] << 16 | carry;
            carry = (uint32_t)(tkem_long_product(sum, KEMELEON_2_TO_40_OVER_Q) >> 40); /* sum / q */
            digits[i] = (uint16_t)(sum - carry * KEMELEON_Q);
        }
    }
    for (unsigned i = 0; i < 256; i += 2, t += 3) {
        t[0] = (uint8_t)digits[i];
        t[1] = (uint8_t)(digits[i] >> 8 | digits[i + 1] << 4);
        t[2] = (uint8_t)(digits[i + 1] >> 4);
    }
}
