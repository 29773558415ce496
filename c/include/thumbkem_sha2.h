/* SHA-224, SHA-256, SHA-384 and SHA-512 (FIPS 180-4). */
#ifndef THUMBKEM_SHA2_H
#define THUMBKEM_SHA2_H

#include "thumbkem_common.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TKEM_SHA224_BYTES 28
#define TKEM_SHA256_BYTES 32
#define TKEM_SHA384_BYTES 48
#define TKEM_SHA512_BYTES 64

void tkem_sha224(uint8_t out[TKEM_SHA224_BYTES], const uint8_t *in, size_t in_len);
void tkem_sha256(uint8_t out[TKEM_SHA256_BYTES], const uint8_t *in, size_t in_len);
void tkem_sha384(uint8_t out[TKEM_SHA384_BYTES], const uint8_t *in, size_t in_len);
void tkem_sha512(uint8_t out[TKEM_SHA512_BYTES], const uint8_t *in, size_t in_len);

/* The same hashes for a message in pieces: init, any number of updates, and final. A state's fields
 * are private, and a copy forks the computation. Final wipes it and leaves it as init does;
 * tkem_wipe one that you abandon. */
typedef struct TKEM_ALIGNED {
    uint32_t state[8], length[2];
    uint8_t block[64];
} tkem_sha256_state;

void tkem_sha224_init(tkem_sha256_state *s);
void tkem_sha224_update(tkem_sha256_state *s, const uint8_t *in, size_t in_len);
void tkem_sha224_final(tkem_sha256_state *s, uint8_t out[TKEM_SHA224_BYTES]);

void tkem_sha256_init(tkem_sha256_state *s);
void tkem_sha256_update(tkem_sha256_state *s, const uint8_t *in, size_t in_len);
void tkem_sha256_final(tkem_sha256_state *s, uint8_t out[TKEM_SHA256_BYTES]);

typedef struct TKEM_ALIGNED {
    uint32_t state[16], length[2];
    uint8_t block[128];
} tkem_sha512_state;

void tkem_sha384_init(tkem_sha512_state *s);
void tkem_sha384_update(tkem_sha512_state *s, const uint8_t *in, size_t in_len);
void tkem_sha384_final(tkem_sha512_state *s, uint8_t out[TKEM_SHA384_BYTES]);

void tkem_sha512_init(tkem_sha512_state *s);
void tkem_sha512_update(tkem_sha512_state *s, const uint8_t *in, size_t in_len);
void tkem_sha512_final(tkem_sha512_state *s, uint8_t out[TKEM_SHA512_BYTES]);

#ifdef __cplusplus
}
#endif

#endif
