/* What X25519 offers the rest of the library. */
#ifndef TKEM_X25519_H
#define TKEM_X25519_H

#include "../include/thumbkem_x25519.h"

/* The public calls for a scalar that was drawn, derived or given as a seed, which may be blank. */
void tkem_x25519_public_unchecked(uint8_t pk[32], const uint8_t sk[32]);
int tkem_x25519_any_scalar(uint8_t shared[32], const uint8_t sk[32], const uint8_t peer_pk[32]);

/* The same, for a caller to whom an all-zero result is no error either. */
void tkem_x25519_unchecked(uint8_t shared[32], const uint8_t sk[32], const uint8_t peer_pk[32]);

#endif
