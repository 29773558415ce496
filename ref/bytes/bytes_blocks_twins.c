#include "../../c/common/compiler.h"
#include "../../c/kernels/bytes_blocks.h"

/* The barrier keeps a compiler from calling memcpy, which the library does not have. */
void tkem_ref_copy_blocks(uint8_t *out, const uint8_t *source, size_t len) {
    for (size_t i = 0; i < len; i++) {
        out[i] = (uint8_t)tkem_opaque(source[i]);
    }
}

uint32_t tkem_ref_block_distance(const uint8_t *a, const uint8_t *b, size_t len) {
    uint32_t total = 0;
    for (size_t i = 0; i < len; i++) {
        uint32_t difference = (uint32_t)a[i] - b[i];
        uint32_t negative = tkem_opaque(0 - (difference >> 31));
        total += (difference ^ negative) - negative;
    }
    return total;
}

void tkem_ref_replace_block_if_zero(uint8_t out[32], const uint8_t source[32], uint32_t condition) {
    uint32_t is_zero = tkem_opaque(0 - ((tkem_opaque(condition) - 1) >> 31));
    for (size_t i = 0; i < 32; i++) {
        out[i] = (uint8_t)(out[i] ^ ((out[i] ^ source[i]) & is_zero));
    }
}
