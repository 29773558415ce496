#include "../kernels/bytes_blocks.h"
#include "compiler.h"
#include "random.h"

int tkem_given_bytes(void *ctx, uint8_t *out, size_t len) {
    tkem_copy_blocks(out, ctx, len);
    return 0;
}
