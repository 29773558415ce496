/* Ed25519 in its plain form. wolfSSL's key has the public half in p, and both halves in k. */
#include "thumbkem_wolfssl_routes.h"

#ifdef TKEM_ROUTES_ED25519

#ifdef HAVE_ED25519_MAKE_KEY
static int ed25519_keygen(ed25519_key *key, WC_RNG *rng) {
    tkem_wolfssl_source source = {rng, 0};
    const int status = tkem_ed25519_keygen(key->p, key->k, tkem_wolfssl_draw, &source);
    XMEMCPY(key->k + TKEM_ED25519_SK_BYTES, key->p, TKEM_ED25519_PK_BYTES);
    key->privKeySet = key->pubKeySet = status == TKEM_OK;
    return tkem_wolfssl_error(status, &source);
}

/* The library takes any seed, but this one is a stored key. */
static int ed25519_public_key(byte pk[TKEM_ED25519_PK_BYTES], const ed25519_key *key) {
    uint8_t sk[TKEM_ED25519_SK_BYTES];
    if (tkem_glue_is_blank(key->k, sizeof sk)) {
        tkem_wipe(pk, TKEM_ED25519_PK_BYTES);
        return tkem_wolfssl_error(TKEM_ERR_SECRET_KEY, NULL);
    }
    tkem_ed25519_keygen_derand(pk, sk, key->k);
    tkem_wipe(sk, sizeof sk);
    return 0;
}
#endif

static int ed25519_check(const ed25519_key *key) {
#ifdef HAVE_ED25519_MAKE_KEY
    if (key->privKeySet) {
        uint8_t pk[TKEM_ED25519_PK_BYTES];
        const int error = ed25519_public_key(pk, key);
        return error || XMEMCMP(pk, key->p, sizeof pk) == 0 ? error : PUBLIC_KEY_E;
    }
#endif
    return tkem_wolfssl_error(tkem_ed25519_check_pk(key->p), NULL);
}

#ifdef HAVE_ED25519_SIGN
static int ed25519_sign(const wc_CryptoInfo *info) {
    const ed25519_key *key = info->pk.ed25519sign.key;
    if (info->pk.ed25519sign.type != (byte)Ed25519) {
        return tkem_wolfssl_decline(key->privKeySet ? key->k : NULL, TKEM_ED25519_SK_BYTES);
    }
    if (!key->privKeySet || !key->pubKeySet) {
        return BAD_FUNC_ARG;
    }
    const word32 room = *info->pk.ed25519sign.outLen;
    *info->pk.ed25519sign.outLen = TKEM_ED25519_SIG_BYTES;
    if (room < TKEM_ED25519_SIG_BYTES) {
        return BUFFER_E;
    }
    return tkem_wolfssl_error(tkem_ed25519_sign(info->pk.ed25519sign.out, info->pk.ed25519sign.in,
                                                info->pk.ed25519sign.inLen, key->k),
                              NULL);
}
#endif

#ifdef HAVE_ED25519_VERIFY
/* Whether the S of a signature is at or above L, the order of the group. */
static int ed25519_is_unreduced(const byte sig[TKEM_ED25519_SIG_BYTES]) {
    static const word32 order[] = {0x5cf5d3ed, 0x5812631a, 0xa2f79cd6, 0x14def9de,
                                   0,          0,          0,          0x10000000};
    int borrow = 0;
    for (size_t i = 0; i < sizeof order; i++) {
        borrow = sig[32 + i] - borrow < (byte)(order[i / 4] >> 8 * (i % 4));
    }
    return !borrow;
}

static int ed25519_verify(const wc_CryptoInfo *info) {
    const ed25519_key *key = info->pk.ed25519verify.key;
    if (info->pk.ed25519verify.type != (byte)Ed25519) {
        return CRYPTOCB_UNAVAILABLE;
    }
    *info->pk.ed25519verify.res = 0;
    if (!key->pubKeySet || info->pk.ed25519verify.sigLen != TKEM_ED25519_SIG_BYTES ||
        ed25519_is_unreduced(info->pk.ed25519verify.sig)) {
        return BAD_FUNC_ARG;
    }
    const int status =
        tkem_ed25519_verify(info->pk.ed25519verify.sig, TKEM_ED25519_SIG_BYTES,
                            info->pk.ed25519verify.msg, info->pk.ed25519verify.msgLen, key->p);
    *info->pk.ed25519verify.res = status == TKEM_OK;
    return tkem_wolfssl_error(status, NULL);
}
#endif

int tkem_wolfssl_ed25519(wc_CryptoInfo *info) {
    switch (info->pk.type) {
#ifdef HAVE_ED25519_MAKE_KEY
    case WC_PK_TYPE_ED25519_KEYGEN:
        return ed25519_keygen(info->pk.ed25519kg.key, info->pk.ed25519kg.rng);
    case WC_PK_TYPE_ED25519_MAKE_PUB:
        return ed25519_public_key(info->pk.ed25519makepub.pubOut, info->pk.ed25519makepub.key);
#endif
    case WC_PK_TYPE_ED25519_CHECK_KEY:
        return ed25519_check(info->pk.ed25519checkkey.key);
#ifdef HAVE_ED25519_SIGN
    case WC_PK_TYPE_ED25519_SIGN:
        return ed25519_sign(info);
#endif
#ifdef HAVE_ED25519_VERIFY
    case WC_PK_TYPE_ED25519_VERIFY:
        return ed25519_verify(info);
#endif
    default:
        return CRYPTOCB_UNAVAILABLE;
    }
}

#endif
