/* X25519 (RFC 7748): shared secrets by the Montgomery ladder, public keys from a window table. */
#include "../common/checks.h"
#include "../common/stack.h"
#include "../common/words.h"
#include "fixed_base.h"
#include "x25519.h"

typedef struct {
    uint32_t words[8]; /* the scalar, then the result */
    x25519_ladder ladder;
} x25519_shared_scratch;

typedef struct {
    uint32_t words[10]; /* the scalar, padded for x25519_bits_from; then the result */
    x25519_point point;
} x25519_public_scratch;

/* Clears bits 0 to 2, 254 and 255. */
static void x25519_load_free_bits(uint32_t k[8], const uint8_t sk[32]) {
    for (unsigned i = 0; i < 8; i++) {
        k[i] = tkem_opaque(tkem_load_word(sk + 4 * i));
    }
    k[0] &= ~UINT32_C(7);
    k[7] &= UINT32_C(0x3fffffff);
}

/* Returns all the words ORed together. */
static uint32_t x25519_store(uint8_t out[32], const uint32_t words[8]) {
    uint32_t any = 0;
    for (unsigned i = 0; i < 8; i++) {
        uint32_t word = tkem_opaque(words[i]);
        tkem_store_word(out + 4 * i, word);
        any |= word;
    }
    return any;
}

/* What a call refuses. Each verdict becomes public. */
enum { X25519_BLANK_KEY = 1, X25519_ZERO_RESULT = 2 };

static int x25519_check_key(uint8_t out[32], const uint8_t sk[32], unsigned refusals) {
    if (refusals & X25519_BLANK_KEY && tkem_is_blank_secret(sk, TKEM_X25519_SK_BYTES)) {
        tkem_zero_bytes(out, 32);
        return TKEM_ERR_SECRET_KEY;
    }
    return TKEM_OK;
}

static TKEM_NOINLINE int x25519_shared_work(uint8_t shared[32], const uint8_t sk[32],
                                            const uint8_t peer_pk[32], unsigned refusals) {
    x25519_shared_scratch s;
    if (x25519_check_key(shared, sk, refusals) != TKEM_OK) {
        return TKEM_ERR_SECRET_KEY;
    }
    x25519_load_free_bits(s.words, sk);
    s.words[7] |= UINT32_C(1) << 30;
    x25519_ladder_run(&s.ladder, s.words, peer_pk);
    x25519_ladder_finish(s.words, &s.ladder);
    s.words[0] = tkem_is_zero(x25519_store(shared, s.words));
    if (!(refusals & X25519_ZERO_RESULT)) {
        return TKEM_OK;
    }
    /* Only the peer's key decides this: a clamped scalar sends just the low-order points to 0. */
    TKEM_DECLASSIFY("x25519 result is zero", s.words, sizeof *s.words);
    return s.words[0] ? TKEM_ERR_PUBLIC_KEY : TKEM_OK;
}

static int x25519_shared(uint8_t shared[32], const uint8_t sk[32], const uint8_t peer_pk[32],
                         unsigned refusals) {
    int status;
    TKEM_RUN_WIPED(sizeof(x25519_shared_scratch), TKEM_FRAMES_X25519,
                   status = x25519_shared_work(shared, sk, peer_pk, refusals));
    return status;
}

int tkem_x25519(uint8_t shared[32], const uint8_t sk[32], const uint8_t peer_pk[32]) {
    return x25519_shared(shared, sk, peer_pk, X25519_BLANK_KEY | X25519_ZERO_RESULT);
}

int tkem_x25519_any_scalar(uint8_t shared[32], const uint8_t sk[32], const uint8_t peer_pk[32]) {
    return x25519_shared(shared, sk, peer_pk, X25519_ZERO_RESULT);
}

void tkem_x25519_unchecked(uint8_t shared[32], const uint8_t sk[32], const uint8_t peer_pk[32]) {
    (void)x25519_shared(shared, sk, peer_pk, 0);
}

static TKEM_NOINLINE int x25519_public_work(uint8_t pk[32], const uint8_t sk[32],
                                            unsigned refusals) {
    x25519_public_scratch s;
    if (x25519_check_key(pk, sk, refusals) != TKEM_OK) {
        return TKEM_ERR_SECRET_KEY;
    }
    x25519_load_free_bits(s.words, sk);
    s.words[8] = s.words[9] = 0;
    x25519_point_start(&s.point, tkem_x25519_starts, x25519_bits_from(s.words, X25519_START_BIT));
    x25519_point_add_windows(&s.point, s.words);
    x25519_point_finish(s.words, &s.point);
    (void)x25519_store(pk, s.words);
    return TKEM_OK;
}

static int x25519_public(uint8_t pk[32], const uint8_t sk[32], unsigned refusals) {
    int status;
    TKEM_RUN_WIPED(sizeof(x25519_public_scratch), TKEM_FRAMES_X25519_PUBLIC_KEY,
                   status = x25519_public_work(pk, sk, refusals));
    return status;
}

int tkem_x25519_public_key(uint8_t pk[32], const uint8_t sk[32]) {
    return x25519_public(pk, sk, X25519_BLANK_KEY);
}

void tkem_x25519_public_unchecked(uint8_t pk[32], const uint8_t sk[32]) {
    (void)x25519_public(pk, sk, 0);
}
