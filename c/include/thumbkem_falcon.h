/* Verification of Falcon signatures, as submitted to round 3 of NIST's process (version 1.2).
 *
 * This is not FN-DSA: it will not accept the signatures of the coming FIPS 206. There is no signer.
 */
#ifndef THUMBKEM_FALCON_H
#define THUMBKEM_FALCON_H

#include "thumbkem_common.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A signature is detached: a header byte, a 40-byte nonce and the compressed polynomial s2. It ends
 * with s2, which makes its length vary, or is padded with zeros to exactly SIG_PADDED_BYTES. None
 * that is valid is longer than SIG_MAX_BYTES. */
#define TKEM_FALCON512_PK_BYTES 897
#define TKEM_FALCON512_SIG_PADDED_BYTES 666
#define TKEM_FALCON512_SIG_MAX_BYTES 752

#define TKEM_FALCON1024_PK_BYTES 1793
#define TKEM_FALCON1024_SIG_PADDED_BYTES 1280
#define TKEM_FALCON1024_SIG_MAX_BYTES 1462

/* Both give TKEM_OK for a valid signature in either form, and TKEM_ERR_SIGNATURE for any other, of
 * any length, or under a malformed key. A message or a signature of length 0 may be NULL.
 *
 * All inputs count as public: the time depends on them, and nothing is wiped. */
TKEM_MUST_CHECK int tkem_falcon512_verify(const uint8_t *sig, size_t sig_len, const uint8_t *msg,
                                          size_t msg_len,
                                          const uint8_t pk[TKEM_FALCON512_PK_BYTES]);
TKEM_MUST_CHECK int tkem_falcon1024_verify(const uint8_t *sig, size_t sig_len, const uint8_t *msg,
                                           size_t msg_len,
                                           const uint8_t pk[TKEM_FALCON1024_PK_BYTES]);

/* Gives TKEM_ERR_PUBLIC_KEY for a key with a wrong header byte or a coefficient of 12289 or more.
 * Verification refuses those too, so this only serves to name the fault where a key is loaded. */
TKEM_MUST_CHECK int tkem_falcon512_check_pk(const uint8_t pk[TKEM_FALCON512_PK_BYTES]);
TKEM_MUST_CHECK int tkem_falcon1024_check_pk(const uint8_t pk[TKEM_FALCON1024_PK_BYTES]);

#ifdef __cplusplus
}
#endif

#endif
