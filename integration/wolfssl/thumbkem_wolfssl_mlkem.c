/* ML-KEM. A key that we generate stays with us, expanded, behind the key's devCtx. wolfSSL's fields
 * get a plain copy of its vectors, so that wolfSSL can export it; to import it there would hash the
 * public key again. Any other key comes to us in its standard encoding, for one call. */
#include "thumbkem_wolfssl_routes.h"

#ifdef TKEM_ROUTES_MLKEM

enum { KEM_HASH_BYTES = 32, KEM_ENCODED_POLY_BYTES = 384 };

typedef struct {
    size_t k, xdk_bytes;
    int (*keygen)(uint8_t *ek, void *xdk, tkem_rng *rng, void *ctx);
    int (*encaps)(uint8_t *ct, uint8_t *ss, const uint8_t *ek, tkem_rng *rng, void *ctx);
    int (*decaps)(uint8_t *ss, const uint8_t *ct, const uint8_t *dk);
    int (*decaps_expanded)(uint8_t *ss, const uint8_t *ct, const void *xdk);
} kem_calls;

/* What wolfSSL is built without, it never asks for, and the linker can drop. */
#ifdef WOLFSSL_MLKEM_NO_MAKE_KEY
#define KEM_IF_KEYGEN(call) NULL
#else
#define KEM_IF_KEYGEN(call) call
#endif
#ifdef WOLFSSL_MLKEM_NO_ENCAPSULATE
#define KEM_IF_ENCAPS(call) NULL
#else
#define KEM_IF_ENCAPS(call) call
#endif
#ifdef WOLFSSL_MLKEM_NO_DECAPSULATE
#define KEM_IF_DECAPS(call) NULL
#else
#define KEM_IF_DECAPS(call) call
#endif

#define KEM_SET(n)                                                                                 \
    static inline int mlkem##n##_keygen(uint8_t *ek, void *xdk, tkem_rng *rng, void *ctx) {        \
        return tkem_mlkem##n##_keygen_expanded(ek, xdk, rng, ctx);                                 \
    }                                                                                              \
    static inline int mlkem##n##_decaps(uint8_t *ss, const uint8_t *ct, const void *xdk) {         \
        return tkem_mlkem##n##_decaps_expanded(ss, ct, xdk);                                       \
    }                                                                                              \
    static const kem_calls mlkem##n##_calls = {n / MLKEM_N,                                        \
                                               sizeof(tkem_mlkem##n##_xdk),                        \
                                               KEM_IF_KEYGEN(mlkem##n##_keygen),                   \
                                               KEM_IF_ENCAPS(tkem_mlkem##n##_encaps),              \
                                               KEM_IF_DECAPS(tkem_mlkem##n##_decaps),              \
                                               KEM_IF_DECAPS(mlkem##n##_decaps)}

#ifdef WOLFSSL_WC_ML_KEM_512
KEM_SET(512);
#endif
#ifdef WOLFSSL_WC_ML_KEM_768
KEM_SET(768);
#endif
#ifdef WOLFSSL_WC_ML_KEM_1024
KEM_SET(1024);
#endif

/* NULL for the Kyber of before FIPS 203. */
static const kem_calls *kem_calls_of(const MlKemKey *key) {
    switch (key->type) {
#ifdef WOLFSSL_WC_ML_KEM_512
    case WC_ML_KEM_512:
        return &mlkem512_calls;
#endif
#ifdef WOLFSSL_WC_ML_KEM_768
    case WC_ML_KEM_768:
        return &mlkem768_calls;
#endif
#ifdef WOLFSSL_WC_ML_KEM_1024
    case WC_ML_KEM_1024:
        return &mlkem1024_calls;
#endif
    default:
        return NULL;
    }
}

static size_t kem_ek_bytes(const kem_calls *set) {
    return KEM_ENCODED_POLY_BYTES * set->k + KEM_HASH_BYTES;
}

static size_t kem_vector_bytes(const kem_calls *set) {
    return sizeof(sword16[MLKEM_N]) * set->k;
}

/* An expanded key ends in t, s, H(ek) and z (c/mlkem/mlkem_expanded.c). The vectors are reduced and
 * in the standard's order, as are wolfSSL's. */
typedef struct {
    const uint8_t *t, *s, *h, *z;
} kem_parts;

static kem_parts kem_parts_of(const kem_calls *set, const void *xdk) {
    kem_parts parts;
    parts.z = (const uint8_t *)xdk + set->xdk_bytes - KEM_HASH_BYTES;
    parts.h = parts.z - KEM_HASH_BYTES;
    parts.s = parts.h - kem_vector_bytes(set);
    parts.t = parts.s - kem_vector_bytes(set);
    return parts;
}

void tkem_wolfssl_mlkem_free(void *object) {
    MlKemKey *key = object;
    const kem_calls *set = kem_calls_of(key);
    if (set) {
        tkem_wolfssl_release(key->devCtx, set->xdk_bytes, key->heap);
        key->devCtx = NULL;
    }
}

/* wolfSSL frees these vectors with the key. */
static int kem_reserve_vectors(MlKemKey *key, size_t len) {
#ifdef WOLFSSL_MLKEM_DYNAMIC_KEYS
    if (!key->pub) {
        key->pub = XMALLOC(len, key->heap, DYNAMIC_TYPE_TMP_BUFFER);
    }
    if (!key->priv) {
        key->priv = XMALLOC(len, key->heap, DYNAMIC_TYPE_TMP_BUFFER);
        key->privAllocSz = key->priv ? (word32)len : 0;
    }
    return key->pub && key->priv ? 0 : MEMORY_E;
#else
    (void)key;
    (void)len;
    return 0;
#endif
}

static int kem_keygen(MlKemKey *key, const kem_calls *set, WC_RNG *rng) {
    const size_t vector_bytes = kem_vector_bytes(set);
    tkem_wolfssl_source source = {rng, 0};
    if (!key->devCtx) {
        key->devCtx = XMALLOC(set->xdk_bytes, key->heap, DYNAMIC_TYPE_TMP_BUFFER);
    }
    key->flags = 0;
    int error = key->devCtx ? kem_reserve_vectors(key, vector_bytes) : MEMORY_E;
    uint8_t *ek = (uint8_t *)key->pub; /* it fits there, and only its seed is kept */
    if (!error) {
        error =
            tkem_wolfssl_error(set->keygen(ek, key->devCtx, tkem_wolfssl_draw, &source), &source);
    }
    if (!error) {
        const kem_parts parts = kem_parts_of(set, key->devCtx);
        XMEMCPY(key->pubSeed, ek + kem_ek_bytes(set) - sizeof key->pubSeed, sizeof key->pubSeed);
        XMEMCPY(key->pub, parts.t, vector_bytes);
        XMEMCPY(key->priv, parts.s, vector_bytes);
        XMEMCPY(key->h, parts.h, sizeof key->h);
        XMEMCPY(key->z, parts.z, sizeof key->z);
        key->flags = MLKEM_FLAG_BOTH_SET | MLKEM_FLAG_H_SET;
    }
    /* WOLF_CRYPTO_CB_FIND can bring us a key with no device, of whose end we would not hear. */
    if (error || key->devId == INVALID_DEVID) {
        tkem_wolfssl_mlkem_free(key);
    }
    return error;
}

static int kem_encaps(MlKemKey *key, const kem_calls *set, byte *ct, byte *ss, WC_RNG *rng) {
    const size_t len = kem_ek_bytes(set);
    tkem_wolfssl_source source = {rng, 0};
    uint8_t *ek = XMALLOC(len, key->heap, DYNAMIC_TYPE_TMP_BUFFER);
    int error = ek ? wc_MlKemKey_EncodePublicKey(key, ek, (word32)len) : MEMORY_E;
    if (!error) {
        error = tkem_wolfssl_error(set->encaps(ct, ss, ek, tkem_wolfssl_draw, &source), &source);
    }
    tkem_wolfssl_release(ek, len, key->heap);
    return error;
}

/* 0 if they are equal, in constant time. len is a multiple of 4. */
static uint32_t kem_distance(const void *a, const void *b, size_t len) {
    uint32_t distance = 0;
    for (size_t at = 0; at < len; at += 4) {
        uint32_t x, y;
        XMEMCPY(&x, (const uint8_t *)a + at, 4);
        XMEMCPY(&y, (const uint8_t *)b + at, 4);
        distance |= x ^ y;
    }
    return distance;
}

/* wolfSSL loads or derives another key in the same object without telling the device. The result
 * shows only whether that happened. */
static int kem_is_still_ours(const MlKemKey *key, const kem_calls *set) {
    const kem_parts parts = kem_parts_of(set, key->devCtx);
    return 0 == (kem_distance(key->priv, parts.s, kem_vector_bytes(set)) |
                 kem_distance(key->h, parts.h, sizeof key->h) |
                 kem_distance(key->z, parts.z, sizeof key->z));
}

static int kem_decaps(MlKemKey *key, const kem_calls *set, byte *ss, const byte *ct) {
    if (key->devCtx && kem_is_still_ours(key, set)) {
        return tkem_wolfssl_error(set->decaps_expanded(ss, ct, key->devCtx), NULL);
    }
    tkem_wolfssl_mlkem_free(key);
    const size_t len = 2 * kem_ek_bytes(set) + KEM_HASH_BYTES;
    uint8_t *dk = XMALLOC(len, key->heap, DYNAMIC_TYPE_TMP_BUFFER);
    int error = dk ? wc_MlKemKey_EncodePrivateKey(key, dk, (word32)len) : MEMORY_E;
    if (!error) {
        error = tkem_wolfssl_error(set->decaps(ss, ct, dk), NULL);
    }
    tkem_wolfssl_release(dk, len, key->heap);
    return error;
}

/* wolfSSL has checked the pointers, the lengths and that the key has the half that is needed. */
int tkem_wolfssl_mlkem(wc_CryptoInfo *info) {
    const kem_calls *set;
    if (info->pk.type == WC_PK_TYPE_PQC_KEM_KEYGEN &&
        info->pk.pqc_kem_kg.type == WC_PQC_KEM_TYPE_MLKEM &&
        (set = kem_calls_of(info->pk.pqc_kem_kg.key))) {
        return kem_keygen(info->pk.pqc_kem_kg.key, set, info->pk.pqc_kem_kg.rng);
    }
    if (info->pk.type == WC_PK_TYPE_PQC_KEM_ENCAPS &&
        info->pk.pqc_encaps.type == WC_PQC_KEM_TYPE_MLKEM &&
        (set = kem_calls_of(info->pk.pqc_encaps.key))) {
        return kem_encaps(info->pk.pqc_encaps.key, set, info->pk.pqc_encaps.ciphertext,
                          info->pk.pqc_encaps.sharedSecret, info->pk.pqc_encaps.rng);
    }
    if (info->pk.type == WC_PK_TYPE_PQC_KEM_DECAPS &&
        info->pk.pqc_decaps.type == WC_PQC_KEM_TYPE_MLKEM &&
        (set = kem_calls_of(info->pk.pqc_decaps.key))) {
        return kem_decaps(info->pk.pqc_decaps.key, set, info->pk.pqc_decaps.sharedSecret,
                          info->pk.pqc_decaps.ciphertext);
    }
    return CRYPTOCB_UNAVAILABLE;
}

#endif
