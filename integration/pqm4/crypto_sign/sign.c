#include <string.h>

#include "api.h"
#include "randombytes.h"

/* The fast profile signs through an expanded key on the stack, as pqm4's fastest code does. */
#define SIGNS_EXPANDED 1

static int draw(void *unused, uint8_t *out, size_t len) {
    (void)unused;
    return randombytes(out, len);
}

int crypto_sign_keypair(uint8_t *pk, uint8_t *sk) {
    return tkem_mldsa65_keygen(pk, sk, draw, NULL);
}

#if SIGNS_EXPANDED
/* The library's own: a frame that holds the key would leap over a stack guard. */
void tkem_probe_stack(size_t depth);

static __attribute__((noinline)) int sign_expanded(uint8_t *sig, const uint8_t *msg, size_t msg_len,
                                                   const uint8_t *sk) {
    tkem_mldsa65_xsk xsk;
    int expansion = tkem_mldsa65_expand_sk(&xsk, sk);
    /* This refuses a key that failed to expand, and zeroes the signature. */
    int status = tkem_mldsa65_sign_expanded(sig, msg, msg_len, NULL, 0, &xsk, draw, NULL);
    tkem_wipe(&xsk, sizeof xsk);
    return expansion == TKEM_OK ? status : expansion;
}
#endif

int crypto_sign_signature(uint8_t *sig, size_t *sig_len, const uint8_t *msg, size_t msg_len,
                          const uint8_t *sk) {
#if SIGNS_EXPANDED
    tkem_probe_stack(sizeof(tkem_mldsa65_xsk) + 128); /* and that frame's other words */
    int status = sign_expanded(sig, msg, msg_len, sk);
#else
    int status = tkem_mldsa65_sign(sig, msg, msg_len, NULL, 0, sk, draw, NULL);
#endif
    *sig_len = status == TKEM_OK ? CRYPTO_BYTES : 0;
    return status;
}

int crypto_sign_verify(const uint8_t *sig, size_t sig_len, const uint8_t *msg, size_t msg_len,
                       const uint8_t *pk) {
    return tkem_mldsa65_verify(sig, sig_len, msg, msg_len, NULL, 0, pk);
}

int crypto_sign(uint8_t *sm, size_t *sm_len, const uint8_t *msg, size_t msg_len,
                const uint8_t *sk) {
    memmove(sm + CRYPTO_BYTES, msg, msg_len);
    int status = crypto_sign_signature(sm, sm_len, sm + CRYPTO_BYTES, msg_len, sk);
    *sm_len += status == TKEM_OK ? msg_len : 0;
    return status;
}

int crypto_sign_open(uint8_t *msg, size_t *msg_len, const uint8_t *sm, size_t sm_len,
                     const uint8_t *pk) {
    *msg_len = 0;
    if (sm_len < CRYPTO_BYTES) {
        return TKEM_ERR_SIGNATURE;
    }
    int status = crypto_sign_verify(sm, CRYPTO_BYTES, sm + CRYPTO_BYTES, sm_len - CRYPTO_BYTES, pk);
    if (status == TKEM_OK) {
        *msg_len = sm_len - CRYPTO_BYTES;
        memmove(msg, sm + CRYPTO_BYTES, *msg_len);
    }
    return status;
}
