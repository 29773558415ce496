/* X25519. wolfSSL holds both keys as RFC 7748's bytes. */
#include "thumbkem_wolfssl_routes.h"

#ifdef TKEM_ROUTES_X25519

static int x25519_public_key(byte *out, const byte *scalar) {
    return tkem_wolfssl_error(tkem_x25519_public_key(out, tkem_glue_x25519_key(scalar)), NULL);
}

static int x25519_keygen(curve25519_key *key, WC_RNG *rng, int size) {
    if (size != CURVE25519_KEYSIZE) {
        return ECC_BAD_ARG_E;
    }
    tkem_wipe(key->k, sizeof key->k);
    int error = wc_curve25519_make_priv(rng, size, key->k);
    if (!error) {
        error = tkem_glue_x25519_is_stuck(key->k) ? RNG_FAILURE_E
                                                  : x25519_public_key(key->p.point, key->k);
    }
    key->privSet = key->pubSet = error == 0;
    if (error) {
        tkem_wipe(key->k, sizeof key->k);
        return error;
    }
#ifdef WOLFSSL_CURVE25519_BLINDING
    return wc_curve25519_set_rng(key, rng);
#else
    return 0;
#endif
}

static int x25519_agree(const curve25519_key *own, const curve25519_key *peer, byte *out,
                        word32 *out_len, int endian) {
    const int status = tkem_x25519(out, tkem_glue_x25519_key(own->k), peer->p.point);
    if (status != TKEM_OK) {
        return status == TKEM_ERR_PUBLIC_KEY ? ECC_OUT_OF_RANGE_E
                                             : tkem_wolfssl_error(status, NULL);
    }
    if (endian == EC25519_BIG_ENDIAN) {
        for (byte *low = out, *high = out + TKEM_X25519_SS_BYTES - 1; low < high; low++, high--) {
            const byte moved = *low;
            *low = *high;
            *high = moved;
        }
    }
    *out_len = TKEM_X25519_SS_BYTES;
    return 0;
}

/* wolfSSL's bare multiplication has no error for a result of zero, and ours leaves that result. */
static int x25519_multiply(byte *out, const byte *scalar, const byte *point) {
    const int status = tkem_x25519(out, tkem_glue_x25519_key(scalar), point);
    return status == TKEM_ERR_PUBLIC_KEY ? 0 : tkem_wolfssl_error(status, NULL);
}

/* wolfSSL has checked the pointers and the sizes, apart from that of a new key. */
int tkem_wolfssl_x25519(wc_CryptoInfo *info) {
    switch (info->pk.type) {
    case WC_PK_TYPE_CURVE25519_KEYGEN:
        return x25519_keygen(info->pk.curve25519kg.key, info->pk.curve25519kg.rng,
                             info->pk.curve25519kg.size);
    case WC_PK_TYPE_CURVE25519_MAKE_PUB:
        return x25519_public_key(info->pk.curve25519makepub.pub, info->pk.curve25519makepub.priv);
    case WC_PK_TYPE_CURVE25519:
        return x25519_agree(info->pk.curve25519.private_key, info->pk.curve25519.public_key,
                            info->pk.curve25519.out, info->pk.curve25519.outlen,
                            info->pk.curve25519.endian);
    case WC_PK_TYPE_CURVE25519_GENERIC:
        return x25519_multiply(info->pk.curve25519generic.pub, info->pk.curve25519generic.priv,
                               info->pk.curve25519generic.basepoint);
    default:
        return CRYPTOCB_UNAVAILABLE;
    }
}

#endif
