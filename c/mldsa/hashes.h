/* The hashes of FIPS 204, 3.7: H is SHAKE256, and G is SHAKE128. */
#ifndef TKEM_MLDSA_HASHES_H
#define TKEM_MLDSA_HASHES_H

#include "../sha3/sponge.h"

typedef struct {
    uint32_t state[50];
    uint32_t position;
} mldsa_hash;

static inline void mldsa_absorb(mldsa_hash *h, const uint8_t *in, size_t len) {
    h->position = (uint32_t)tkem_sponge_absorb(h->state, TKEM_SHAKE256_RATE, h->position, in, len);
}

/* Starts H with its first input. */
void tkem_mldsa_hash_start(mldsa_hash *h, const uint8_t *in, size_t len);

static inline void mldsa_pad(mldsa_hash *h) {
    tkem_sponge_pad(h->state, TKEM_SHAKE256_RATE, h->position, TKEM_SHAKE_SUFFIX);
}

/* Gives output from the start of the next block. */
static inline void mldsa_squeeze(mldsa_hash *h, uint8_t *out, size_t len) {
    tkem_sponge_squeeze(h->state, TKEM_SHAKE256_RATE, TKEM_SHAKE256_RATE, out, len);
}

/* out = H(in). The two may overlap. */
void tkem_mldsa_hash(uint8_t *out, size_t out_len, const uint8_t *in, size_t len);

/* rho', and a counter. */
typedef struct {
    uint8_t bytes[64 + 2];
} mldsa_counted_seed;

static inline void mldsa_set_counter(mldsa_counted_seed *seed, unsigned counter) {
    seed->bytes[64] = (uint8_t)counter;
    seed->bytes[65] = (uint8_t)(counter >> 8);
}

/* A[i][j] comes from G(rho || j || i). */
static inline unsigned mldsa_entry_index(unsigned i, unsigned j) {
    return i << 8 | j;
}

#endif
