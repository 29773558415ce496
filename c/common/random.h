/* Drawing from the caller's random source, or from a seed in its place. */
#ifndef TKEM_RANDOM_H
#define TKEM_RANDOM_H

#include "../include/thumbkem_common.h"

/* len is a multiple of 4, and at least 16. A source that gives one word throughout is stuck, and
 * counts as failed. A sound one does that with a chance of at most 2^-96. */
int tkem_draw(uint8_t *out, size_t len, tkem_rng *rng, void *ctx);

/* The source of the derandomized calls: it gives the bytes at ctx, whatever they are and wherever
 * they lie. */
tkem_rng tkem_given_bytes;

/* That source and its context, as two arguments. The cast drops const from bytes that are only
 * read. */
#define TKEM_GIVEN(bytes) tkem_given_bytes, (void *)(uintptr_t)(bytes)

#endif
