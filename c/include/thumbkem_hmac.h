/* HMAC (RFC 2104) and HKDF (RFC 5869) on SHA-256. Every input is treated as a secret and its length
 * as public. A pointer may be NULL where its length is 0. */
#ifndef THUMBKEM_HMAC_H
#define THUMBKEM_HMAC_H

#include "thumbkem_sha2.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TKEM_HMAC_SHA256_BYTES 32
#define TKEM_HKDF_SHA256_PRK_BYTES 32
#define TKEM_HKDF_SHA256_MAX_BYTES 8160 /* 255 outputs of HMAC */

/* The key may have any length. The result may overwrite the key or the message. */
void tkem_hmac_sha256(uint8_t mac[TKEM_HMAC_SHA256_BYTES], const uint8_t *key, size_t key_len,
                      const uint8_t *in, size_t in_len);

/* Compares in constant time, and gives TKEM_ERR_SIGNATURE unless mac belongs to the message. Under
 * a blank key of 16 bytes or more, no mac does. */
TKEM_MUST_CHECK int tkem_hmac_sha256_verify(const uint8_t mac[TKEM_HMAC_SHA256_BYTES],
                                            const uint8_t *key, size_t key_len, const uint8_t *in,
                                            size_t in_len);

/* A message in pieces: init, any number of updates, and final. A state's fields are private. A copy
 * forks the computation, so one made after init saves hashing the key again. Final wipes the state;
 * tkem_wipe one that you abandon. It gives TKEM_ERR_SECRET_KEY for one that was wiped, or was never
 * given a key. */
typedef struct TKEM_ALIGNED {
    tkem_sha256_state hash;
    uint32_t outer[8], tag;
} tkem_hmac_sha256_state;

void tkem_hmac_sha256_init(tkem_hmac_sha256_state *s, const uint8_t *key, size_t key_len);
void tkem_hmac_sha256_update(tkem_hmac_sha256_state *s, const uint8_t *in, size_t in_len);
TKEM_MUST_CHECK int tkem_hmac_sha256_final(tkem_hmac_sha256_state *s,
                                           uint8_t mac[TKEM_HMAC_SHA256_BYTES]);

/* HKDF-Extract. It is HMAC with the salt as its key, so the calls above take ikm in pieces. */
void tkem_hkdf_sha256_extract(uint8_t prk[TKEM_HKDF_SHA256_PRK_BYTES], const uint8_t *salt,
                              size_t salt_len, const uint8_t *ikm, size_t ikm_len);

/* HKDF-Expand. An out_len above TKEM_HKDF_SHA256_MAX_BYTES is TKEM_ERR_ARGUMENT; above twice that
 * it is taken for a mistake, and out is not even zeroed. The output may overwrite prk. One of more
 * than 32 bytes that overlaps info gives the same error. */
TKEM_MUST_CHECK int tkem_hkdf_sha256_expand(uint8_t *out, size_t out_len,
                                            const uint8_t prk[TKEM_HKDF_SHA256_PRK_BYTES],
                                            const uint8_t *info, size_t info_len);

/* Extract and then expand. The output may overwrite salt or ikm. */
TKEM_MUST_CHECK int tkem_hkdf_sha256(uint8_t *out, size_t out_len, const uint8_t *salt,
                                     size_t salt_len, const uint8_t *ikm, size_t ikm_len,
                                     const uint8_t *info, size_t info_len);

#ifdef __cplusplus
}
#endif

#endif
