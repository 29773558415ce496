/* What the files of draft-vos-cfrg-pqpake-03 share. Names and section numbers are the draft's.
 * Nothing here wipes the stack: the public call above does. */
#ifndef TKEM_PAKE_H
#define TKEM_PAKE_H

#include "../common/words.h"
#include "../hmac/hmac.h"
#include "../include/thumbkem_pake.h"
#include "hidden_kem.h"

enum { PAKE_DST_BYTES = 32, PAKE_HASH_BYTES = 32 };

/* A configuration (section 9). */
typedef struct {
    const mlkem_set *kem;
    uint8_t dst[PAKE_DST_BYTES];
} pake_suite;

/* Marks a state that is ready for its last step. No two suites' tags are alike, and none is 0. */
static inline uint32_t pake_tag(const pake_suite *suite) {
    return tkem_load_word(suite->dst);
}

typedef struct {
    const void *start;
    size_t len;
} pake_buffer;

/* pake_input.c. Gives TKEM_ERR_ARGUMENT unless `in` is within its limits, and each of a step's
 * outputs is apart from the others, from `in` and from the peer's message, which may be empty. */
int tkem_pake_check_step(const pake_buffer *outputs, unsigned count, const uint8_t *message,
                         size_t message_len, const tkem_pake_input *in);

#define PAKE_CHECK_STEP(outputs, message, message_len, in)                                         \
    tkem_pake_check_step(outputs, sizeof(outputs) / sizeof(pake_buffer), message, message_len, in)

/* Zeroes the outputs of a last step that failed. */
static inline void pake_zero_results(uint8_t *key, uint8_t *th) {
    tkem_zero_bytes(key, TKEM_PAKE_KEY_BYTES);
    tkem_zero_bytes(th, TKEM_PAKE_TH_BYTES);
}

/* ---- pake_kdf.c: HKDF-SHA-256 on labelled inputs. An Extract is an HMAC under its salt ---- */

void tkem_pake_absorb(tkem_sha256_state *hash, const uint8_t *in, size_t len);
/* Absorbs lv_encode(in). */
void tkem_pake_absorb_field(tkem_sha256_state *hash, const uint8_t *in, size_t len);
/* Absorbs DST || label. */
void tkem_pake_absorb_label(tkem_sha256_state *hash, const pake_suite *suite, const char *label);

/* Ends an Extract, and makes its result the reader's key. */
void tkem_pake_extract(tkem_hkdf_reader *prk, tkem_sha256_state *hash, const uint32_t *outer);
/* out = Expand(prk, DST || label, len), XORed with `in` unless that is NULL. */
void tkem_pake_expand(uint8_t *out, const uint8_t *in, size_t len, tkem_hkdf_reader *prk,
                      const pake_suite *suite, const char *label);

/* Begins TH (section 5) with the context as its first field. The label includes "TH-". */
void tkem_pake_start_transcript(tkem_hmac_sha256_state *transcript, const pake_suite *suite,
                                const char *label, const tkem_pake_input *in);

static inline void pake_start_extract(tkem_hmac_sha256_state *s, const uint8_t *salt, size_t len) {
    tkem_hmac_start(&s->hash, s->outer, &tkem_sha256_kind, salt, len);
}

static inline void pake_finish_transcript(uint8_t *th, tkem_hmac_sha256_state *transcript) {
    tkem_hmac_finish(&transcript->hash, transcript->outer, &tkem_sha256_kind, th,
                     TKEM_PAKE_TH_BYTES);
}

#endif
