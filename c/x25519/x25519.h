/* What X25519 offers the rest of the library. */
#ifndef TKEM_X25519_H
#define TKEM_X25519_H

#include "../include/thumbkem_x25519.h"

/* tkem_x25519 for a caller to whom an all-zero result is no error. */
void tkem_x25519_unchecked(uint8_t shared[32], const uint8_t sk[32], const uint8_t peer_pk[32]);

#endif
