/* CPACE-X25519-SHA512 of draft-irtf-cfrg-cpace, with no associated data. */
#include "cpace.h"
#include "../x25519/x25519.h"
#include "elligator2.h"

enum { CPACE_BLOCK_BYTES = 128, CPACE_DSI_BYTES = 8 };

/* The DSI, and with its suffix the label of the key. */
static const uint8_t cpace_label[] = {'C', 'P', 'a', 'c', 'e', '2', '5', '5', '_', 'I', 'S', 'K'};

/* Absorbs prepend_len(in), whose length is in LEB128. Returns how many bytes that was. */
static size_t cpace_absorb_field(tkem_sha512_state *hash, const uint8_t *in, size_t len) {
    size_t rest = len, total = len;
    do {
        const uint8_t byte = (uint8_t)(rest > 0x7f ? rest | 0x80 : rest);
        tkem_sha2_absorb(hash, &tkem_sha512_kind, &byte, 1);
        rest >>= 7;
        total++;
    } while (rest > 0);
    tkem_sha2_absorb(hash, &tkem_sha512_kind, in, len);
    return total;
}

/* Hashes generator_string. A field of zeros fills the block that holds the password. */
static TKEM_NOINLINE void cpace_hash_password(uint8_t out[CPACE_POINT_BYTES],
                                              const tkem_pake_input *in) {
    tkem_sha512_state hash;
    uint8_t zeros[CPACE_BLOCK_BYTES];
    tkem_zero_bytes(zeros, sizeof zeros);
    tkem_sha2_start(&hash, &tkem_sha512_kind);
    size_t used = cpace_absorb_field(&hash, cpace_label, CPACE_DSI_BYTES);
    used += cpace_absorb_field(&hash, in->password, in->password_len);
    (void)cpace_absorb_field(&hash, zeros,
                             used < CPACE_BLOCK_BYTES ? CPACE_BLOCK_BYTES - 1 - used : 0);
    (void)cpace_absorb_field(&hash, in->secret_context, in->secret_context_len);
    (void)cpace_absorb_field(&hash, in->context, in->context_len);
    tkem_sha2_finish(&hash, &tkem_sha512_kind, out, CPACE_POINT_BYTES);
}

/* The generator is as secret as the password, so nothing may test whether the product is zero. */
void tkem_cpace_point(uint8_t *point, const uint8_t *scalar, const tkem_pake_input *in) {
    uint8_t generator[CPACE_POINT_BYTES];
    cpace_hash_password(generator, in);
    tkem_elligator2(generator, generator);
    tkem_x25519_unchecked(point, scalar, generator);
}

/* ISK, in the place of the shared point K from which it comes. */
static TKEM_NOINLINE void cpace_derive_key(uint8_t key[CPACE_KEY_BYTES], const tkem_pake_input *in,
                                           const uint8_t *point_a, const uint8_t *point_b) {
    tkem_sha512_state hash;
    tkem_sha2_start(&hash, &tkem_sha512_kind);
    (void)cpace_absorb_field(&hash, cpace_label, sizeof cpace_label);
    (void)cpace_absorb_field(&hash, in->context, in->context_len);
    (void)cpace_absorb_field(&hash, key, CPACE_POINT_BYTES);
    (void)cpace_absorb_field(&hash, point_a, CPACE_POINT_BYTES);
    (void)cpace_absorb_field(&hash, NULL, 0); /* ADa */
    (void)cpace_absorb_field(&hash, point_b, CPACE_POINT_BYTES);
    (void)cpace_absorb_field(&hash, NULL, 0); /* ADb */
    tkem_sha2_finish(&hash, &tkem_sha512_kind, key, CPACE_KEY_BYTES);
}

TKEM_NOINLINE int tkem_cpace_agree(cpace_result *result, const pake_suite *suite,
                                   const tkem_pake_input *in, const uint8_t *scalar,
                                   const uint8_t *peer, const uint8_t *point_a,
                                   const uint8_t *point_b) {
    tkem_hmac_sha256_state transcript;
    if (tkem_x25519_any_scalar(result->key, scalar, peer) != TKEM_OK) {
        return TKEM_ERR_PUBLIC_KEY;
    }
    cpace_derive_key(result->key, in, point_a, point_b);
    tkem_pake_start_transcript(&transcript, suite, "TH-CPace", in);
    tkem_pake_absorb_field(&transcript.hash, point_a, CPACE_POINT_BYTES);
    tkem_pake_absorb_field(&transcript.hash, point_b, CPACE_POINT_BYTES);
    pake_finish_transcript(result->th, &transcript);
    return TKEM_OK;
}
