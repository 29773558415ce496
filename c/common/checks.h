/* What a call asks of its buffers before it uses them. Bytes are blank if all are 0x00 or all are
 * 0xff, as a key is that was wiped, or never written to erased flash. */
#ifndef TKEM_CHECKS_H
#define TKEM_CHECKS_H

#include "../include/thumbkem_common.h"
#include "compiler.h"

/* Whether two buffers share a byte. */
int tkem_overlap(const void *a, size_t a_len, const void *b, size_t b_len);

/* The same in line, for buffers that are not empty. */
static inline int tkem_spans_meet(const void *a, size_t a_len, const void *b, size_t b_len) {
    return (uintptr_t)b - (uintptr_t)a < a_len || (uintptr_t)a - (uintptr_t)b < b_len;
}

/* For public bytes, at least one: it stops at the first that tells. */
int tkem_is_blank(const uint8_t *bytes, size_t len);

/* These take constant time, and read the whole words of a secret, of which there is at least one.
 * The first gives 0 only if those are all the same, and the second only if they are blank. */
uint32_t tkem_word_changes(const uint8_t *bytes, size_t len);
uint32_t tkem_unlike_blank(const uint8_t *bytes, size_t len);

/* Whether a secret key is blank. Only that one bit becomes public. */
int tkem_is_blank_secret(const uint8_t *key, size_t len);

/* Zeroes the output of a call that was refused, and that gives at most `limit` bytes. A length of
 * more than twice that is no buffer's but a mistake, such as -1, and nothing is written. */
static inline void tkem_zero_refused(uint8_t *out, size_t len, size_t limit) {
    tkem_wipe(out, len <= 2 * limit ? len : 0);
}

/* 1 if the word is 0, and else 0, in constant time. */
static inline uint32_t tkem_is_zero(uint32_t word) {
    return tkem_opaque(~word & (word - 1)) >> 31;
}

#endif
