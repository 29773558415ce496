#include "../../c/common/compiler.h"
#include "../../c/kernels/bytes_wiping.h"

void tkem_ref_zero_bytes(uint8_t *p, size_t len) {
    volatile uint8_t *bytes = p;
    for (size_t i = 0; i < len; i++) {
        bytes[i] = 0;
    }
}

/* C cannot name the dead stack, so this is a best effort: the array lands where the callee's
 * frames were. */
TKEM_NOINLINE void tkem_ref_wipe_stack(size_t depth) {
    size_t words = (depth + 3) / 4;
    uint32_t area[words];
    volatile uint32_t *dead = area;
    for (size_t i = 0; i < words; i++) {
        dead[i] = 0;
    }
}

TKEM_NOINLINE void tkem_ref_probe_stack(size_t depth) {
    size_t words = (depth + 3) / 4;
    uint32_t area[words];
    volatile uint32_t *unused = area;
    for (; words > 8; words -= 8) {
        unused[words - 1] = 0;
    }
    unused[words - 1] = 0;
    unused[0] = 0;
}
