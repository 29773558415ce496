/* Ed25519 (RFC 8032), in its pure form: no context and no prehash. */
#ifndef THUMBKEM_ED25519_H
#define THUMBKEM_ED25519_H

#include "thumbkem_common.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TKEM_ED25519_PK_BYTES 32
#define TKEM_ED25519_SK_BYTES 32
#define TKEM_ED25519_SEED_BYTES 32
#define TKEM_ED25519_SIG_BYTES 64

/* A secret key is the RFC's 32 random bytes. Signing derives the public key from it, so one that
 * does not match can never be passed in. keygen_derand copies seed to sk, which may be the same
 * buffer; that also gives the public key of a stored secret key. */
TKEM_MUST_CHECK int tkem_ed25519_keygen(uint8_t pk[32], uint8_t sk[32], tkem_rng *rng,
                                        void *rng_ctx);
void tkem_ed25519_keygen_derand(uint8_t pk[32], uint8_t sk[32], const uint8_t seed[32]);

/* Signing is deterministic. It gives TKEM_ERR_SECRET_KEY for a blank key. It reads the message
 * twice, and gives TKEM_ERR_ARGUMENT if that changed in between. */
TKEM_MUST_CHECK int tkem_ed25519_sign(uint8_t sig[64], const uint8_t *msg, size_t msg_len,
                                      const uint8_t sk[32]);

/* An expanded key holds the public key too, which nearly halves the time of signing. Its fields are
 * private, and it is no storage format. It is as secret as sk: tkem_wipe it after use. */
typedef struct TKEM_ALIGNED {
    uint32_t tag, scalar[8];
    uint8_t prefix[32], pk[32];
} tkem_ed25519_xsk;

/* Gives TKEM_ERR_SECRET_KEY for a blank key. */
TKEM_MUST_CHECK int tkem_ed25519_expand_sk(tkem_ed25519_xsk *xsk, const uint8_t sk[32]);

/* Gives TKEM_ERR_SECRET_KEY if xsk was wiped or never expanded. */
TKEM_MUST_CHECK int tkem_ed25519_sign_expanded(uint8_t sig[64], const uint8_t *msg, size_t msg_len,
                                               const tkem_ed25519_xsk *xsk);

/* Gives TKEM_OK if sig is 64 bytes R || S, S is below the group order L, both pk and R are
 * canonical encodings of points that do not have small order, and [S]B = R + [k]A holds without the
 * cofactor. Anything else, a bad key too, gives TKEM_ERR_SIGNATURE. The time depends on the inputs,
 * which are all taken to be public. */
TKEM_MUST_CHECK int tkem_ed25519_verify(const uint8_t *sig, size_t sig_len, const uint8_t *msg,
                                        size_t msg_len, const uint8_t pk[32]);

/* Gives TKEM_ERR_PUBLIC_KEY for a key that verification refuses whatever the signature. It does not
 * have to be called first: it serves to refuse such a key where it is loaded. */
TKEM_MUST_CHECK int tkem_ed25519_check_pk(const uint8_t pk[32]);

#ifdef __cplusplus
}
#endif

#endif
