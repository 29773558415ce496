#include "kemeleon.h"
#include "../common/products.h"
#include "../common/words.h"

/* M = floor(2^3128 / q^256). With any multiple below it, every polynomial fits in 391 bytes. */
static const uint32_t kemeleon_multiples[5] = {0xab95a0d3, 0x0cb76d16, 0xa13b1071, 0xdbf2ed10,
                                               0x17};

TKEM_NOINLINE void tkem_kemeleon_encode(uint8_t out[TKEM_KEMELEON_BYTES], const uint8_t t[384],
                                        const uint8_t random[TKEM_KEMELEON_RANDOM_BYTES]) {
    /* floor(random * M / 2^288): each word of random adds its product, and the lowest word goes. */
    uint32_t multiple[5];
    for (unsigned i = 0; i < 5; i++) {
        multiple[i] = tkem_opaque(0);
    }
    for (unsigned at = 0; at < TKEM_KEMELEON_RANDOM_BYTES; at += 4) {
        const uint32_t word = tkem_load_word(random + at);
        uint64_t sum = tkem_long_product(word, kemeleon_multiples[0]) + multiple[0];
        for (unsigned i = 1; i < 5; i++) {
            sum = tkem_long_product(word, kemeleon_multiples[i]) + multiple[i] + (sum >> 32);
            multiple[i - 1] = (uint32_t)sum;
        }
        multiple[4] = (uint32_t)(sum >> 32);
    }
    tkem_kemeleon_to_binary(out, t, multiple);
}
