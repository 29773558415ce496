/* HMAC on either kind of SHA-2, and HKDF on SHA-256, for the rest of the library. Nothing here
 * wipes: the public call above does. */
#ifndef TKEM_HMAC_H
#define TKEM_HMAC_H

#include "../include/thumbkem_hmac.h"
#include "../sha2/sha2.h"

/* `hash` is a state of that kind, and `outer` has the kind's `words` words. Start hashes both
 * padded keys, so a copy of the two serves another message. Give the message to tkem_sha2_absorb.
 */
void tkem_hmac_start(void *hash, uint32_t *outer, const tkem_sha2_kind *kind, const uint8_t *key,
                     size_t key_len);
/* Writes the first `len` bytes of the result, a multiple of 4. */
void tkem_hmac_finish(void *hash, const uint32_t *outer, const tkem_sha2_kind *kind, uint8_t *out,
                      size_t len);

/* Takes a state back to where it was after the padded key, given its first `words` words then. */
void tkem_hmac_resume(void *hash, const tkem_sha2_kind *kind, const uint32_t *chain);

/* The output of HKDF-Expand, read in pieces. Step i gives T(i) = HMAC(T(i - 1) || info || i). */
typedef struct {
    uint32_t inner[8], outer[8]; /* the hash's words after each padded key */
    tkem_sha256_state hash;
    uint8_t message[128]; /* starts with T(step); the next step's padded input, if that fits */
    const uint8_t *info;
    size_t info_len;
    uint32_t step, unread;
} tkem_hkdf_reader;

/* Hashes the padded keys, once for any number of expansions. */
void tkem_hkdf_set_key(tkem_hkdf_reader *r, const uint8_t prk[32]);
/* Begins an expansion. `info` must last until its final read. */
void tkem_hkdf_begin(tkem_hkdf_reader *r, const uint8_t *info, size_t info_len);
/* The next len bytes, XORed with `in` unless that is NULL. `in` may be `out`. The caller keeps the
 * total within TKEM_HKDF_SHA256_MAX_BYTES. */
void tkem_hkdf_read(tkem_hkdf_reader *r, uint8_t *out, const uint8_t *in, size_t len);

#endif
