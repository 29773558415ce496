#include "checks.h"
#include "random.h"
#include "secrets.h"
#include "words.h"

/* It starts at the end that an overlap cannot spoil. Opaque words cannot become a call of memmove.
 */
TKEM_NOINLINE int tkem_given_bytes(void *ctx, uint8_t *out, size_t len) {
    const size_t words = len >> 2, step = (uintptr_t)out < (uintptr_t)ctx ? 1 : SIZE_MAX;
    for (size_t i = step == 1 ? 0 : words - 1; i < words; i += step) {
        ((tkem_four_bytes *)out)[i].bits = tkem_opaque(((const tkem_four_bytes *)ctx)[i].bits);
    }
    return 0;
}

/* In line, it could leave the draw in a register that its caller keeps through a deeper call. */
TKEM_NOINLINE int tkem_draw(uint8_t *out, size_t len, tkem_rng *rng, void *ctx) {
    if (rng == tkem_given_bytes) {
        return tkem_given_bytes(ctx, out, len);
    }
    tkem_zero_bytes(out, len); /* so a source that writes nothing counts as stuck */
    if (rng == NULL || rng(ctx, out, len) != 0) {
        return TKEM_ERR_RNG;
    }
    uint8_t is_stuck = (uint8_t)tkem_is_zero(tkem_word_changes(out, len));
    TKEM_DECLASSIFY("whether the source is stuck", &is_stuck, 1);
    return is_stuck * TKEM_ERR_RNG;
}
