/* What Ed25519's files share. A number is little-endian words, and L is the base point's order. */
#ifndef TKEM_ED25519_H
#define TKEM_ED25519_H

#include "../common/words.h"
#include "../include/thumbkem_ed25519.h"
#include "../x25519/field.h"

/* ---- ed25519_scalar.c, in constant time ---- */

extern const uint32_t tkem_ed25519_order[8];

void tkem_ed25519_load(uint32_t *r, const uint8_t *bytes, size_t words);
void tkem_ed25519_store(uint8_t *bytes, const uint32_t *r, size_t words);

/* sum += a b, where sum has 8 + b_len words. No carry leaves a word from sum[8] up, so those are
 * right if they start as zeros. */
void tkem_ed25519_add_product(uint32_t *sum, const uint32_t a[8], const uint32_t *b, size_t b_len);

/* x = x modulo L. */
void tkem_ed25519_reduce(uint32_t x[16]);

/* ---- ed25519_hash.c, in constant time ---- */

/* r = SHA-512(first || second || msg). The first two are 32 bytes, and second may be NULL. */
void tkem_ed25519_hash(uint32_t r[16], const uint8_t *first, const uint8_t *second,
                       const uint8_t *msg, size_t msg_len);

/* A message that others may change, and a fingerprint of what was last read of it. Two texts of n
 * words share a fingerprint under at most n of 2^57 keys. */
typedef struct {
    const uint8_t *msg;
    size_t msg_len;
    uint32_t key[2], fingerprint[2];
} ed25519_reading;

/* The same hash, which also sets the fingerprint. */
void tkem_ed25519_hash_reading(uint32_t r[16], const uint8_t *first, const uint8_t *second,
                               ed25519_reading *reading);

/* ---- ed25519_base.c, in constant time ---- */

/* Encodes [k]B, where k is a multiple of 8 and below 8L. */
void tkem_ed25519_base_times(uint8_t out[32], const uint32_t k[10]);

/* ---- For public numbers, in variable time ---- */

static inline int ed25519_is_below(const uint32_t a[8], const uint32_t b[8]) {
    unsigned i = 7;
    while (i > 0 && a[i] == b[i]) {
        i--;
    }
    return a[i] < b[i];
}

/* Returns whether the policy admits the encoding. */
int tkem_ed25519_decode(tkem_field x, tkem_field y, const uint8_t bytes[32]);

/* numerator = denominator k modulo 8L, or minus that if is_negative is 1. */
typedef struct {
    uint32_t numerator[8], denominator[4], is_negative;
} ed25519_fraction;

/* The denominator is odd, and the numerator is seldom much above 2^128. k is below L. */
void tkem_ed25519_fraction(ed25519_fraction *f, const uint32_t k[8]);

/* Whether the policy admits both encodings, and [s]B = [denominator]R +- [numerator]A. */
int tkem_ed25519_sum_holds(const uint32_t s[8], const ed25519_fraction *f, const uint8_t r[32],
                           const uint8_t a[32]);

#endif
