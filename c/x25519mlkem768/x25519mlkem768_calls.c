/* X25519MLKEM768, the TLS 1.3 group: ML-KEM's part comes first in both shares and in the secret.
 * The two schemes wipe their own stack, so only a drawn seed needs wiping here. */
#include "../include/thumbkem_x25519.h"
#include "../include/thumbkem_x25519mlkem768.h"
#include "../mlkem/mlkem.h"

#define TLS_GROUP_KEYGEN_SEED_BYTES 96
#define TLS_GROUP_ENCAPS_SEED_BYTES 64
#define TLS_GROUP_FRAMES 192 /* the worker's, and those that its callees' wipes start below */

void tkem_x25519mlkem768_keygen_derand(uint8_t ek[TKEM_X25519MLKEM768_EK_BYTES],
                                       uint8_t dk[TKEM_X25519MLKEM768_DK_BYTES],
                                       const uint8_t seed[TLS_GROUP_KEYGEN_SEED_BYTES]) {
    const uint8_t *scalar = seed + 64;
    tkem_mlkem768_keygen_derand(ek, dk, seed);
    tkem_x25519_public_key(ek + TKEM_MLKEM768_EK_BYTES, scalar);
    /* Last, since it leaves the scalar in registers, which a later call might push as padding. */
    tkem_copy_blocks(dk + TKEM_MLKEM768_DK_BYTES, scalar, TKEM_X25519_SK_BYTES);
    TKEM_WIPE_STACK(TLS_GROUP_FRAMES);
}

int tkem_x25519mlkem768_encaps_derand(uint8_t ct[TKEM_X25519MLKEM768_CT_BYTES],
                                      uint8_t ss[TKEM_X25519MLKEM768_SS_BYTES],
                                      const uint8_t ek[TKEM_X25519MLKEM768_EK_BYTES],
                                      const uint8_t seed[TLS_GROUP_ENCAPS_SEED_BYTES]) {
    const uint8_t *scalar = seed + 32;
    if (tkem_mlkem768_encaps_derand(ct, ss, ek, seed) != TKEM_OK ||
        tkem_x25519(ss + TKEM_MLKEM768_SS_BYTES, scalar, ek + TKEM_MLKEM768_EK_BYTES) != TKEM_OK) {
        tkem_wipe(ct, TKEM_X25519MLKEM768_CT_BYTES);
        tkem_wipe(ss, TKEM_X25519MLKEM768_SS_BYTES);
        return TKEM_ERR_PUBLIC_KEY;
    }
    tkem_x25519_public_key(ct + TKEM_MLKEM768_CT_BYTES, scalar);
    return TKEM_OK;
}

int tkem_x25519mlkem768_check_dk(const uint8_t dk[TKEM_X25519MLKEM768_DK_BYTES]) {
    return tkem_mlkem768_check_dk(dk);
}

/* Zeroed RAM and erased flash hold one byte throughout, as a real H(ek) does with a chance of
 * 2^-248. That hash is public, and looking at it costs far less than computing it again. */
static int tls_group_is_wiped(const uint8_t *dk) {
    const uint8_t *hash = dk + TKEM_MLKEM768_DK_BYTES - 2 * MLKEM_SEED_BYTES;
    for (size_t i = 1; i < MLKEM_SEED_BYTES; i++) {
        if (hash[i] != hash[0]) {
            return 0;
        }
    }
    return 1;
}

int tkem_x25519mlkem768_decaps(uint8_t ss[TKEM_X25519MLKEM768_SS_BYTES],
                               const uint8_t ct[TKEM_X25519MLKEM768_CT_BYTES],
                               const uint8_t dk[TKEM_X25519MLKEM768_DK_BYTES]) {
    const uint8_t *scalar = dk + TKEM_MLKEM768_DK_BYTES;
    int status = TKEM_ERR_SECRET_KEY;
    if (!tls_group_is_wiped(dk)) {
        status = tkem_x25519(ss + TKEM_MLKEM768_SS_BYTES, scalar, ct + TKEM_MLKEM768_CT_BYTES);
    }
    if (status != TKEM_OK) {
        tkem_wipe(ss, TKEM_X25519MLKEM768_SS_BYTES);
        return status;
    }
    tkem_mlkem768_decaps(ss, ct, dk);
    return TKEM_OK;
}

static TKEM_NOINLINE int tls_group_keygen_work(uint8_t *ek, uint8_t *dk, tkem_rng *rng, void *ctx) {
    uint8_t seed[TLS_GROUP_KEYGEN_SEED_BYTES];
    if (tkem_draw(seed, sizeof seed, rng, ctx) != TKEM_OK) {
        tkem_wipe(ek, TKEM_X25519MLKEM768_EK_BYTES);
        tkem_wipe(dk, TKEM_X25519MLKEM768_DK_BYTES);
        return TKEM_ERR_RNG;
    }
    tkem_x25519mlkem768_keygen_derand(ek, dk, seed);
    return TKEM_OK;
}

int tkem_x25519mlkem768_keygen(uint8_t ek[TKEM_X25519MLKEM768_EK_BYTES],
                               uint8_t dk[TKEM_X25519MLKEM768_DK_BYTES], tkem_rng *rng, void *ctx) {
    int status = tls_group_keygen_work(ek, dk, rng, ctx);
    TKEM_WIPE_STACK(TLS_GROUP_KEYGEN_SEED_BYTES + TLS_GROUP_FRAMES);
    return status;
}

static TKEM_NOINLINE int tls_group_encaps_work(uint8_t *ct, uint8_t *ss, const uint8_t *ek,
                                               tkem_rng *rng, void *ctx) {
    uint8_t seed[TLS_GROUP_ENCAPS_SEED_BYTES];
    if (tkem_draw(seed, sizeof seed, rng, ctx) != TKEM_OK) {
        tkem_wipe(ct, TKEM_X25519MLKEM768_CT_BYTES);
        tkem_wipe(ss, TKEM_X25519MLKEM768_SS_BYTES);
        return TKEM_ERR_RNG;
    }
    return tkem_x25519mlkem768_encaps_derand(ct, ss, ek, seed);
}

int tkem_x25519mlkem768_encaps(uint8_t ct[TKEM_X25519MLKEM768_CT_BYTES],
                               uint8_t ss[TKEM_X25519MLKEM768_SS_BYTES],
                               const uint8_t ek[TKEM_X25519MLKEM768_EK_BYTES], tkem_rng *rng,
                               void *ctx) {
    int status = tls_group_encaps_work(ct, ss, ek, rng, ctx);
    TKEM_WIPE_STACK(TLS_GROUP_ENCAPS_SEED_BYTES + TLS_GROUP_FRAMES);
    return status;
}
