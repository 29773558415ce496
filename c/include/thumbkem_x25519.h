/* X25519 (RFC 7748). */
#ifndef THUMBKEM_X25519_H
#define THUMBKEM_X25519_H

#include "thumbkem_common.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TKEM_X25519_PK_BYTES 32
#define TKEM_X25519_SK_BYTES 32
#define TKEM_X25519_SS_BYTES 32

/* A secret key is 32 random bytes; both calls clamp it as RFC 7748 says. Both give
 * TKEM_ERR_SECRET_KEY for a blank one. The pk is then zeros, which tkem_x25519 refuses. */
int tkem_x25519_public_key(uint8_t pk[32], const uint8_t sk[32]);

/* Gives TKEM_ERR_PUBLIC_KEY if the result is all zero, as it is for a peer key of low order. Hash
 * the result together with both public keys before using it as a key. */
TKEM_MUST_CHECK int tkem_x25519(uint8_t shared[32], const uint8_t sk[32],
                                const uint8_t peer_pk[32]);

#ifdef __cplusplus
}
#endif

#endif
