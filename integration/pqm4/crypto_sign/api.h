/* ML-DSA-65 behind the NIST signature interface, with an empty context. A signed message is the
 * signature, then the message. */
#ifndef API_H
#define API_H

#include "thumbkem.h"

#define CRYPTO_ALGNAME "ML-DSA-65"
#define CRYPTO_PUBLICKEYBYTES TKEM_MLDSA65_PK_BYTES
#define CRYPTO_SECRETKEYBYTES TKEM_MLDSA65_SK_BYTES
#define CRYPTO_BYTES TKEM_MLDSA65_SIG_BYTES

int crypto_sign_keypair(uint8_t *pk, uint8_t *sk);

int crypto_sign_signature(uint8_t *sig, size_t *sig_len, const uint8_t *msg, size_t msg_len,
                          const uint8_t *sk);
int crypto_sign_verify(const uint8_t *sig, size_t sig_len, const uint8_t *msg, size_t msg_len,
                       const uint8_t *pk);

/* The message may overlap the signed message. After an error, the length that comes out is 0. */
int crypto_sign(uint8_t *sm, size_t *sm_len, const uint8_t *msg, size_t msg_len, const uint8_t *sk);
int crypto_sign_open(uint8_t *msg, size_t *msg_len, const uint8_t *sm, size_t sm_len,
                     const uint8_t *pk);

#endif
