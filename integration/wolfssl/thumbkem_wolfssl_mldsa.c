/* ML-DSA in its pure form. wolfSSL holds both keys in their standard encoding. */
#include "thumbkem_wolfssl_routes.h"

#ifdef TKEM_ROUTES_MLDSA

typedef struct {
    word32 pk_bytes, sk_bytes, sig_bytes, xsk_bytes;
    int (*keygen)(uint8_t *pk, uint8_t *sk, tkem_rng *rng, void *ctx);
    /* It expands the key into `xsk` first, unless that is NULL. */
    int (*sign)(const wc_CryptoInfo *info, const uint8_t *sk, void *xsk,
                tkem_wolfssl_source *source);
    int (*verify)(const uint8_t *sig, size_t sig_len, const uint8_t *msg, size_t msg_len,
                  const uint8_t *context, size_t context_len, const uint8_t *pk);
    int (*check_pk)(const uint8_t *pk);
} mldsa_calls;

/* What wolfSSL is built without, it never asks for, and the linker can drop. */
#if defined(WOLFSSL_MLDSA_NO_MAKE_KEY) || defined(WOLFSSL_MLDSA_ASSIGN_KEY)
#define MLDSA_IF_KEYGEN(call) NULL
#else
#define MLDSA_HAS_KEYGEN
#define MLDSA_IF_KEYGEN(call) call
#endif
#ifdef WOLFSSL_MLDSA_NO_SIGN
#define MLDSA_IF_SIGN(call) NULL
#else
#define MLDSA_IF_SIGN(call) call
#endif
#ifdef WOLFSSL_MLDSA_NO_VERIFY
#define MLDSA_IF_VERIFY(call) NULL
#else
#define MLDSA_IF_VERIFY(call) call
#endif

#ifdef WOLFSSL_MLDSA_SIGN_SMALL_MEM
#define MLDSA_MAY_EXPAND 0
#else
#define MLDSA_MAY_EXPAND 1
#endif

#define MLDSA_SIGN_ARGUMENTS(request)                                                              \
    (request).out, (request).in, (request).inlen, (request).context, (request).contextLen

#define MLDSA_SET(n)                                                                               \
    static inline int mldsa##n##_sign(const wc_CryptoInfo *info, const uint8_t *sk, void *xsk,     \
                                      tkem_wolfssl_source *source) {                               \
        if (!MLDSA_MAY_EXPAND || !xsk) {                                                           \
            return tkem_mldsa##n##_sign(MLDSA_SIGN_ARGUMENTS(info->pk.pqc_sign), sk,               \
                                        tkem_wolfssl_draw, source);                                \
        }                                                                                          \
        const int status = tkem_mldsa##n##_expand_sk(xsk, sk);                                     \
        return status != TKEM_OK                                                                   \
                   ? status                                                                        \
                   : tkem_mldsa##n##_sign_expanded(MLDSA_SIGN_ARGUMENTS(info->pk.pqc_sign), xsk,   \
                                                   tkem_wolfssl_draw, source);                     \
    }                                                                                              \
    static const mldsa_calls mldsa##n##_calls = {TKEM_MLDSA##n##_PK_BYTES,                         \
                                                 TKEM_MLDSA##n##_SK_BYTES,                         \
                                                 TKEM_MLDSA##n##_SIG_BYTES,                        \
                                                 sizeof(tkem_mldsa##n##_xsk),                      \
                                                 MLDSA_IF_KEYGEN(tkem_mldsa##n##_keygen),          \
                                                 MLDSA_IF_SIGN(mldsa##n##_sign),                   \
                                                 MLDSA_IF_VERIFY(tkem_mldsa##n##_verify),          \
                                                 MLDSA_IF_VERIFY(tkem_mldsa##n##_check_pk)}

#ifndef WOLFSSL_NO_ML_DSA_44
MLDSA_SET(44);
#endif
#ifndef WOLFSSL_NO_ML_DSA_65
MLDSA_SET(65);
#endif
#ifndef WOLFSSL_NO_ML_DSA_87
MLDSA_SET(87);
#endif

/* NULL for a key of the draft before FIPS 204, or of no level yet. */
static const mldsa_calls *mldsa_calls_of(const wc_MlDsaKey *key) {
    switch (key->params ? key->params->level : 0) {
#ifndef WOLFSSL_NO_ML_DSA_44
    case WC_ML_DSA_44:
        return &mldsa44_calls;
#endif
#ifndef WOLFSSL_NO_ML_DSA_65
    case WC_ML_DSA_65:
        return &mldsa65_calls;
#endif
#ifndef WOLFSSL_NO_ML_DSA_87
    case WC_ML_DSA_87:
        return &mldsa87_calls;
#endif
    default:
        return NULL;
    }
}

/* wolfSSL's older calls without a context sign other bytes than FIPS 204 does with an empty one,
 * yet the device gets the same request from both. */
static inline int mldsa_is_pure(word32 pre_hash, const byte *context) {
#ifdef WOLFSSL_MLDSA_NO_CTX
    return pre_hash == WC_HASH_TYPE_NONE && context;
#else
    (void)context;
    return pre_hash == WC_HASH_TYPE_NONE;
#endif
}

#ifdef MLDSA_HAS_KEYGEN
static int mldsa_keygen(wc_MlDsaKey *key, WC_RNG *rng) {
    const mldsa_calls *set = mldsa_calls_of(key);
    if (!set) {
        return CRYPTOCB_UNAVAILABLE;
    }
    const size_t len = set->pk_bytes + set->sk_bytes;
    uint8_t *pk = XMALLOC(len, key->heap, DYNAMIC_TYPE_TMP_BUFFER);
    if (!pk) {
        return MEMORY_E;
    }
    uint8_t *sk = pk + set->pk_bytes;
    tkem_wolfssl_source source = {rng, 0};
    int error = tkem_wolfssl_error(set->keygen(pk, sk, tkem_wolfssl_draw, &source), &source);
    if (!error) {
        error = wc_MlDsaKey_ImportKey(key, sk, set->sk_bytes, pk, set->pk_bytes);
    }
    tkem_wolfssl_release(pk, len, key->heap);
    return error;
}
#endif

#ifndef WOLFSSL_MLDSA_NO_SIGN
static int mldsa_sign(const wc_CryptoInfo *info) {
    const wc_MlDsaKey *key = info->pk.pqc_sign.key;
    const mldsa_calls *set = mldsa_calls_of(key);
    if (!set) {
        return CRYPTOCB_UNAVAILABLE;
    }
    if (!mldsa_is_pure(info->pk.pqc_sign.preHashType, info->pk.pqc_sign.context)) {
        return tkem_wolfssl_decline(key->prvKeySet ? key->k : NULL, set->sk_bytes);
    }
    if (!key->prvKeySet) {
        return BAD_FUNC_ARG;
    }
    if (*info->pk.pqc_sign.outlen < set->sig_bytes) {
        return BUFFER_E;
    }
    /* An expanded key pays off within one signature. Without room for it, signing is only slower.
     */
    void *xsk =
        MLDSA_MAY_EXPAND ? XMALLOC(set->xsk_bytes, key->heap, DYNAMIC_TYPE_TMP_BUFFER) : NULL;
    tkem_wolfssl_source source = {info->pk.pqc_sign.rng, 0};
    const int status = set->sign(info, key->k, xsk, &source);
    tkem_wolfssl_release(xsk, set->xsk_bytes, key->heap);
    if (status == TKEM_OK) {
        *info->pk.pqc_sign.outlen = set->sig_bytes;
    }
    return tkem_wolfssl_error(status, &source);
}
#endif

#ifndef WOLFSSL_MLDSA_NO_VERIFY
/* Whether HintBitUnpack (FIPS 204, algorithm 21) takes the hints of the signature that ends here.
 */
static int mldsa_hints_decode(const byte *sig_end, size_t k, size_t omega) {
    const byte *ends = sig_end - k, *positions = ends - omega;
    size_t start = 0;
    for (size_t row = 0; row < k; start = ends[row++]) {
        if (ends[row] < start || ends[row] > omega) {
            return 0;
        }
        for (size_t at = start + 1; at < ends[row]; at++) {
            if (positions[at - 1] >= positions[at]) {
                return 0;
            }
        }
    }
    return tkem_glue_spread(positions + start, omega - start, 0) == 0;
}

static int mldsa_verify(const wc_CryptoInfo *info) {
    const wc_MlDsaKey *key = info->pk.pqc_verify.key;
    const mldsa_calls *set = mldsa_calls_of(key);
    if (!set) {
        return CRYPTOCB_UNAVAILABLE;
    }
    *info->pk.pqc_verify.res = 0;
    /* Also for the forms that are left to wolfSSL, which takes a forgery under a blank key. */
    if (!key->pubKeySet || set->check_pk(key->p) != TKEM_OK) {
        return PUBLIC_KEY_E;
    }
    if (!mldsa_is_pure(info->pk.pqc_verify.preHashType, info->pk.pqc_verify.context)) {
        return CRYPTOCB_UNAVAILABLE;
    }
    if (info->pk.pqc_verify.siglen != set->sig_bytes) {
        return BUFFER_E;
    }
    const int status = set->verify(info->pk.pqc_verify.sig, set->sig_bytes, info->pk.pqc_verify.msg,
                                   info->pk.pqc_verify.msglen, info->pk.pqc_verify.context,
                                   info->pk.pqc_verify.contextLen, key->p);
    *info->pk.pqc_verify.res = status == TKEM_OK;
    /* To wolfSSL a wrong signature is no error, unless it cannot be decoded. */
    if (status == TKEM_ERR_SIGNATURE && mldsa_hints_decode(info->pk.pqc_verify.sig + set->sig_bytes,
                                                           key->params->k, key->params->omega)) {
        return 0;
    }
    return tkem_wolfssl_error(status, NULL);
}
#endif

int tkem_wolfssl_mldsa(wc_CryptoInfo *info) {
#ifdef MLDSA_HAS_KEYGEN
    if (info->pk.type == WC_PK_TYPE_PQC_SIG_KEYGEN &&
        info->pk.pqc_sig_kg.type == WC_PQC_SIG_TYPE_MLDSA) {
        return mldsa_keygen(info->pk.pqc_sig_kg.key, info->pk.pqc_sig_kg.rng);
    }
#endif
#ifndef WOLFSSL_MLDSA_NO_SIGN
    if (info->pk.type == WC_PK_TYPE_PQC_SIG_SIGN &&
        info->pk.pqc_sign.type == WC_PQC_SIG_TYPE_MLDSA) {
        return mldsa_sign(info);
    }
#endif
#ifndef WOLFSSL_MLDSA_NO_VERIFY
    if (info->pk.type == WC_PK_TYPE_PQC_SIG_VERIFY &&
        info->pk.pqc_verify.type == WC_PQC_SIG_TYPE_MLDSA) {
        return mldsa_verify(info);
    }
#endif
    return CRYPTOCB_UNAVAILABLE;
}

#endif
