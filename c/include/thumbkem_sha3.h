/* SHA-3 and SHAKE (FIPS 202). */
#ifndef THUMBKEM_SHA3_H
#define THUMBKEM_SHA3_H

#include "thumbkem_common.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TKEM_SHA3_224_BYTES 28
#define TKEM_SHA3_256_BYTES 32
#define TKEM_SHA3_384_BYTES 48
#define TKEM_SHA3_512_BYTES 64

void tkem_sha3_224(uint8_t out[TKEM_SHA3_224_BYTES], const uint8_t *in, size_t in_len);
void tkem_sha3_256(uint8_t out[TKEM_SHA3_256_BYTES], const uint8_t *in, size_t in_len);
void tkem_sha3_384(uint8_t out[TKEM_SHA3_384_BYTES], const uint8_t *in, size_t in_len);
void tkem_sha3_512(uint8_t out[TKEM_SHA3_512_BYTES], const uint8_t *in, size_t in_len);
void tkem_shake128(uint8_t *out, size_t out_len, const uint8_t *in, size_t in_len);
void tkem_shake256(uint8_t *out, size_t out_len, const uint8_t *in, size_t in_len);

/* SHA-3 for a message in pieces: one hash's init, any number of its updates, and its final. A
 * state's fields are private, and a copy forks the computation. Final wipes it, which leaves it as
 * init does; tkem_wipe one that you abandon. */
typedef struct TKEM_ALIGNED {
    uint32_t state[50], position;
} tkem_sha3_state;

void tkem_sha3_224_init(tkem_sha3_state *s);
void tkem_sha3_224_update(tkem_sha3_state *s, const uint8_t *in, size_t in_len);
void tkem_sha3_224_final(tkem_sha3_state *s, uint8_t out[TKEM_SHA3_224_BYTES]);

void tkem_sha3_256_init(tkem_sha3_state *s);
void tkem_sha3_256_update(tkem_sha3_state *s, const uint8_t *in, size_t in_len);
void tkem_sha3_256_final(tkem_sha3_state *s, uint8_t out[TKEM_SHA3_256_BYTES]);

void tkem_sha3_384_init(tkem_sha3_state *s);
void tkem_sha3_384_update(tkem_sha3_state *s, const uint8_t *in, size_t in_len);
void tkem_sha3_384_final(tkem_sha3_state *s, uint8_t out[TKEM_SHA3_384_BYTES]);

void tkem_sha3_512_init(tkem_sha3_state *s);
void tkem_sha3_512_update(tkem_sha3_state *s, const uint8_t *in, size_t in_len);
void tkem_sha3_512_final(tkem_sha3_state *s, uint8_t out[TKEM_SHA3_512_BYTES]);

/* An incremental SHAKE. Its fields are private; a copy forks the computation. It holds what was
 * absorbed, so tkem_wipe it after use if that was secret. A state that was not initialised gives
 * meaningless output, but never leads a call outside itself. */
typedef struct TKEM_ALIGNED {
    uint32_t state[50];
    uint8_t extra_capacity, position, squeezing;
} tkem_shake;

void tkem_shake128_init(tkem_shake *s);
void tkem_shake256_init(tkem_shake *s);
/* Appends to the input. After a squeeze it starts a new message, which is the next CHAIN_BYTES of
 * the output and then `in`. So the output always depends on all that was absorbed. */
#define TKEM_SHAKE_CHAIN_BYTES 64
void tkem_shake_absorb(tkem_shake *s, const uint8_t *in, size_t in_len);
/* Gives the next out_len bytes of output. */
void tkem_shake_squeeze(tkem_shake *s, uint8_t *out, size_t out_len);

#ifdef __cplusplus
}
#endif

#endif
