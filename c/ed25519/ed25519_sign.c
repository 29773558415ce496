/* Keys and signing (RFC 8032, 5.1.5 and 5.1.6). */
#include "../common/checks.h"
#include "../common/random.h"
#include "../common/secrets.h"
#include "../common/stack.h"
#include "../kernels/bytes_blocks.h"
#include "ed25519.h"

#define ED25519_TAG UINT32_C(0x45643235)

static TKEM_NOINLINE void ed25519_expand(tkem_ed25519_xsk *xsk, const uint8_t sk[32]) {
    uint32_t h[16];
    tkem_ed25519_hash(h, sk, NULL, NULL, 0);
    tkem_ed25519_store(xsk->prefix, h + 8, 8);
    h[0] &= ~UINT32_C(7);
    h[7] = (h[7] & UINT32_C(0x7fffffff)) | UINT32_C(1) << 30;
    h[8] = h[9] = 0;
    tkem_copy_blocks((uint8_t *)xsk->scalar, (const uint8_t *)h, 32);
    tkem_ed25519_base_times(xsk->pk, h);
    xsk->tag = ED25519_TAG;
}

static int ed25519_refuse(void *out, size_t len, int status) {
    tkem_zero_bytes(out, len);
    return status;
}

/* The nonce comes from one reading of the message and the challenge from another. Were they to
 * differ, one nonce would sign two messages, which gives away the key. sig is written last, so it
 * may overlap any input. */
static TKEM_NOINLINE int ed25519_sign_with(uint8_t sig[64], const uint8_t *msg, size_t msg_len,
                                           const tkem_ed25519_xsk *xsk) {
    uint32_t r[16], k[16];
    uint8_t commitment[32];
    ed25519_reading reading;
    if (xsk->tag != ED25519_TAG) {
        return ed25519_refuse(sig, TKEM_ED25519_SIG_BYTES, TKEM_ERR_SECRET_KEY);
    }
    reading.msg = msg;
    reading.msg_len = msg_len;
    tkem_ed25519_load(reading.key, xsk->prefix, 2);
    tkem_ed25519_hash_reading(r, xsk->prefix, NULL, &reading);
    const uint32_t first[2] = {reading.fingerprint[0], reading.fingerprint[1]};
    tkem_ed25519_reduce(r);
    /* The table takes multiples of 8. L is 5 modulo 8, so r + (3r modulo 8) L is one. */
    const uint32_t times = 3 * r[0] & 7;
    tkem_ed25519_add_product(r, tkem_ed25519_order, &times, 1);
    tkem_ed25519_base_times(commitment, r);

    tkem_ed25519_hash_reading(k, commitment, xsk->pk, &reading);
    uint8_t is_same = (uint8_t)tkem_is_zero((first[0] ^ reading.fingerprint[0]) |
                                            (first[1] ^ reading.fingerprint[1]));
    TKEM_DECLASSIFY("whether the message stayed the same", &is_same, 1);
    if (!is_same) {
        return ed25519_refuse(sig, TKEM_ED25519_SIG_BYTES, TKEM_ERR_ARGUMENT);
    }
    tkem_ed25519_reduce(k);
    tkem_ed25519_add_product(r, xsk->scalar, k, 8);
    tkem_ed25519_reduce(r);
    tkem_copy_blocks(sig, commitment, 32);
    tkem_ed25519_store(sig + 32, r, 8);
    return TKEM_OK;
}

static TKEM_NOINLINE int ed25519_keygen_work(uint8_t pk[32], uint8_t sk[32], tkem_rng *rng,
                                             void *rng_ctx) {
    tkem_ed25519_xsk xsk;
    const int status = tkem_overlap(pk, TKEM_ED25519_PK_BYTES, sk, TKEM_ED25519_SK_BYTES)
                           ? TKEM_ERR_ARGUMENT
                           : tkem_draw(sk, TKEM_ED25519_SK_BYTES, rng, rng_ctx);
    if (status != TKEM_OK) {
        tkem_zero_bytes(pk, TKEM_ED25519_PK_BYTES);
        return ed25519_refuse(sk, TKEM_ED25519_SK_BYTES, status);
    }
    ed25519_expand(&xsk, sk);
    tkem_copy_blocks(pk, xsk.pk, TKEM_ED25519_PK_BYTES);
    return TKEM_OK;
}

int tkem_ed25519_keygen(uint8_t pk[32], uint8_t sk[32], tkem_rng *rng, void *rng_ctx) {
    int status;
    TKEM_RUN_WIPED(sizeof(tkem_ed25519_xsk), TKEM_FRAMES_ED25519_KEYGEN,
                   status = ed25519_keygen_work(pk, sk, rng, rng_ctx));
    return status;
}

void tkem_ed25519_keygen_derand(uint8_t pk[32], uint8_t sk[32], const uint8_t seed[32]) {
    TKEM_RUN_WIPED(sizeof(tkem_ed25519_xsk), TKEM_FRAMES_ED25519_KEYGEN,
                   (void)ed25519_keygen_work(pk, sk, TKEM_GIVEN(seed)));
}

static TKEM_NOINLINE int ed25519_expand_work(tkem_ed25519_xsk *xsk, const uint8_t sk[32]) {
    if (tkem_is_blank_secret(sk, TKEM_ED25519_SK_BYTES)) {
        return ed25519_refuse(xsk, sizeof *xsk, TKEM_ERR_SECRET_KEY);
    }
    ed25519_expand(xsk, sk);
    return TKEM_OK;
}

int tkem_ed25519_expand_sk(tkem_ed25519_xsk *xsk, const uint8_t sk[32]) {
    int status;
    TKEM_RUN_WIPED(0, TKEM_FRAMES_ED25519_EXPAND_SK, status = ed25519_expand_work(xsk, sk));
    return status;
}

/* A key that is refused gets no tag, so signing refuses it too. */
static TKEM_NOINLINE int ed25519_sign_work(uint8_t sig[64], const uint8_t *msg, size_t msg_len,
                                           const uint8_t sk[32]) {
    tkem_ed25519_xsk xsk;
    (void)ed25519_expand_work(&xsk, sk);
    return ed25519_sign_with(sig, msg, msg_len, &xsk);
}

int tkem_ed25519_sign(uint8_t sig[64], const uint8_t *msg, size_t msg_len, const uint8_t sk[32]) {
    int status;
    TKEM_RUN_WIPED(sizeof(tkem_ed25519_xsk), TKEM_FRAMES_ED25519_SIGN,
                   status = ed25519_sign_work(sig, msg, msg_len, sk));
    return status;
}

int tkem_ed25519_sign_expanded(uint8_t sig[64], const uint8_t *msg, size_t msg_len,
                               const tkem_ed25519_xsk *xsk) {
    int status;
    TKEM_RUN_WIPED(0, TKEM_FRAMES_ED25519_SIGN_EXPANDED,
                   status = ed25519_sign_with(sig, msg, msg_len, xsk));
    return status;
}
