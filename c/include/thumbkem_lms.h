/* Verification of LMS and HSS signatures (RFC 8554, NIST SP 800-208). There is no signer. */
#ifndef THUMBKEM_LMS_H
#define THUMBKEM_LMS_H

#include "thumbkem_common.h"
#include "thumbkem_sha2.h"
#include "thumbkem_sha3.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Sizes, for hashes of n = 32 or 24 bytes, a tree of height h = 5, 10, 15, 20 or 25, and a width
 * of w = 1, 2, 4 or 8 bits. The macro for an HSS signature takes all its levels to be alike. */
#define TKEM_HSS_MAX_LEVELS 8
#define TKEM_LMS_CHAINS(n, w)                                                                      \
    (8 * (n) / (w) + ((w) == 1 ? 5 + (n) / 8 : (w) == 2 ? 5 : (w) == 4 ? 3 : 2))
#define TKEM_LMS_PK_BYTES(n) (24 + (n))
#define TKEM_LMS_SIG_BYTES(n, h, w) (12 + (n) * (1 + TKEM_LMS_CHAINS(n, w) + (h)))
#define TKEM_HSS_PK_BYTES(n) (4 + TKEM_LMS_PK_BYTES(n))
#define TKEM_HSS_SIG_BYTES(n, h, w, levels)                                                        \
    (4 + (levels) * (TKEM_LMS_SIG_BYTES(n, h, w) + TKEM_LMS_PK_BYTES(n)) - TKEM_LMS_PK_BYTES(n))

/* An LMS key is one tree. An HSS key has 1 to 8 levels of them, and both it and its signatures
 * start with 4 more bytes. The name of a call chooses the hash, and the key all else.
 *
 * The result is TKEM_OK or TKEM_ERR_SIGNATURE, which a bad key gives too. Both lengths must be
 * exact. All inputs are taken to be public: the time depends on them, and the stack is not wiped.
 */
TKEM_MUST_CHECK int tkem_hss_sha256_verify(const uint8_t *sig, size_t sig_len, const uint8_t *msg,
                                           size_t msg_len, const uint8_t *pk, size_t pk_len);
TKEM_MUST_CHECK int tkem_lms_sha256_verify(const uint8_t *sig, size_t sig_len, const uint8_t *msg,
                                           size_t msg_len, const uint8_t *pk, size_t pk_len);
TKEM_MUST_CHECK int tkem_hss_shake_verify(const uint8_t *sig, size_t sig_len, const uint8_t *msg,
                                          size_t msg_len, const uint8_t *pk, size_t pk_len);
TKEM_MUST_CHECK int tkem_lms_shake_verify(const uint8_t *sig, size_t sig_len, const uint8_t *msg,
                                          size_t msg_len, const uint8_t *pk, size_t pk_len);

/* Gives TKEM_ERR_PUBLIC_KEY for a key that is malformed or for the other hash. Verification refuses
 * those too, so this only serves to name the fault where a key is loaded. */
TKEM_MUST_CHECK int tkem_hss_sha256_check_pk(const uint8_t *pk, size_t pk_len);
TKEM_MUST_CHECK int tkem_lms_sha256_check_pk(const uint8_t *pk, size_t pk_len);
TKEM_MUST_CHECK int tkem_hss_shake_check_pk(const uint8_t *pk, size_t pk_len);
TKEM_MUST_CHECK int tkem_lms_shake_check_pk(const uint8_t *pk, size_t pk_len);

/* Verification of a message in pieces: init, any number of updates, and final, which gives the
 * verdict and zeroes the state. Init checks the form alone. Final takes the same signature and key
 * again, and fails if init did. A state's fields are private. */
typedef struct TKEM_ALIGNED {
    uint8_t prefix[56];
    tkem_sha256_state hash;
} tkem_lms_sha256_state;
typedef tkem_lms_sha256_state tkem_hss_sha256_state;

typedef struct TKEM_ALIGNED {
    uint8_t prefix[56];
    tkem_sha3_state hash;
} tkem_lms_shake_state;
typedef tkem_lms_shake_state tkem_hss_shake_state;

TKEM_MUST_CHECK int tkem_hss_sha256_verify_init(tkem_hss_sha256_state *s, const uint8_t *sig,
                                                size_t sig_len, const uint8_t *pk, size_t pk_len);
void tkem_hss_sha256_verify_update(tkem_hss_sha256_state *s, const uint8_t *msg, size_t msg_len);
TKEM_MUST_CHECK int tkem_hss_sha256_verify_final(tkem_hss_sha256_state *s, const uint8_t *sig,
                                                 size_t sig_len, const uint8_t *pk, size_t pk_len);

TKEM_MUST_CHECK int tkem_lms_sha256_verify_init(tkem_lms_sha256_state *s, const uint8_t *sig,
                                                size_t sig_len, const uint8_t *pk, size_t pk_len);
void tkem_lms_sha256_verify_update(tkem_lms_sha256_state *s, const uint8_t *msg, size_t msg_len);
TKEM_MUST_CHECK int tkem_lms_sha256_verify_final(tkem_lms_sha256_state *s, const uint8_t *sig,
                                                 size_t sig_len, const uint8_t *pk, size_t pk_len);

TKEM_MUST_CHECK int tkem_hss_shake_verify_init(tkem_hss_shake_state *s, const uint8_t *sig,
                                               size_t sig_len, const uint8_t *pk, size_t pk_len);
void tkem_hss_shake_verify_update(tkem_hss_shake_state *s, const uint8_t *msg, size_t msg_len);
TKEM_MUST_CHECK int tkem_hss_shake_verify_final(tkem_hss_shake_state *s, const uint8_t *sig,
                                                size_t sig_len, const uint8_t *pk, size_t pk_len);

TKEM_MUST_CHECK int tkem_lms_shake_verify_init(tkem_lms_shake_state *s, const uint8_t *sig,
                                               size_t sig_len, const uint8_t *pk, size_t pk_len);
void tkem_lms_shake_verify_update(tkem_lms_shake_state *s, const uint8_t *msg, size_t msg_len);
TKEM_MUST_CHECK int tkem_lms_shake_verify_final(tkem_lms_shake_state *s, const uint8_t *sig,
                                                size_t sig_len, const uint8_t *pk, size_t pk_len);

#ifdef __cplusplus
}
#endif

#endif
