/* The Kemeleon encoding of one polynomial of an ML-KEM public key: docs/internals/kemeleon.md.
 * Buffers have any alignment and do not overlap. Nothing here wipes: the public call above does. */
#ifndef TKEM_KEMELEON_H
#define TKEM_KEMELEON_H

#include "../common/compiler.h"
#include "../kernels/kemeleon.h"

#define TKEM_KEMELEON_BYTES 391
#define TKEM_KEMELEON_RANDOM_BYTES 36

/* t is ByteEncode_12 of coefficients below q. `random` chooses the multiple of q^256, and is
 * secret. */
void tkem_kemeleon_encode(uint8_t out[TKEM_KEMELEON_BYTES], const uint8_t t[384],
                          const uint8_t random[TKEM_KEMELEON_RANDOM_BYTES]);

/* tkem_kemeleon_decode(t, in) accepts any bytes, and every coefficient is below q. */
#define tkem_kemeleon_decode tkem_kemeleon_from_binary

#endif
