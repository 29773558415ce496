/* Drawing from the caller's random source, or from a seed in its place. */
#ifndef TKEM_RANDOM_H
#define TKEM_RANDOM_H

#include "../include/thumbkem_common.h"

static inline int tkem_draw(uint8_t *out, size_t len, tkem_rng *rng, void *ctx) {
    return rng != NULL && rng(ctx, out, len) == 0 ? TKEM_OK : TKEM_ERR_RNG;
}

/* The source of the derandomized calls: it gives the bytes at ctx, a multiple of 32. */
tkem_rng tkem_given_bytes;

/* That source and its context, as two arguments. The cast drops const from bytes that are only
 * read. */
#define TKEM_GIVEN(bytes) tkem_given_bytes, (void *)(uintptr_t)(bytes)

#endif
