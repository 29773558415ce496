/* Requires both Ed25519 and ML-DSA-44. Each signs a label and the image's SHA-256, so one pass over
 * the flash serves both. */
#include <stdbool.h>

#include "image.h"
#include "public_keys.h"
#include "thumbkem.h"

/* It names the pair, so that neither signature means anything by itself elsewhere. */
#define LABEL "boot image, Ed25519 and ML-DSA-44"

enum { LABEL_BYTES = sizeof LABEL - 1 };

static const image_signature ed25519 = {"Ed25519", SIGNATURE_ED25519, TKEM_ED25519_SIG_BYTES,
                                        ED25519_KEY_ID};
static const image_signature mldsa44 = {"ML-DSA-44", SIGNATURE_MLDSA44, TKEM_MLDSA44_SIG_BYTES,
                                        MLDSA44_KEY_ID};

static void absorb(void *state, const uint8_t *piece, size_t len) {
    tkem_sha256_update(state, piece, len);
}

static void make_message(uint8_t *message, const image *im) {
    tkem_sha256_state state;
    for (size_t i = 0; i < LABEL_BYTES; i++) {
        message[i] = ((const volatile uint8_t *)LABEL)[i]; /* volatile, or it calls memcpy */
    }
    tkem_sha256_init(&state);
    image_absorb(im, absorb, &state);
    tkem_sha256_final(&state, message + LABEL_BYTES);
}

/* Verification refuses a blank key too, but only check_pk notices a write that was cut short. */
static bool has_keys(image *im) {
    im->culprit = ed25519.name;
    if (tkem_ed25519_check_pk(ed25519_key) != TKEM_OK) {
        return false;
    }
    im->culprit = mldsa44.name;
    return tkem_mldsa44_check_pk(mldsa44_key) == TKEM_OK;
}

image_verdict check_signatures(image *im) {
    uint32_t classical[TKEM_ED25519_SIG_BYTES / 4], post_quantum[TKEM_MLDSA44_SIG_BYTES / 4];
    uint8_t message[LABEL_BYTES + TKEM_SHA256_BYTES];

    if (!has_keys(im)) {
        return IMAGE_OWN_KEY_UNUSABLE;
    }
    image_verdict verdict = image_read_signature(im, &ed25519, classical);
    if (verdict == IMAGE_GOOD) {
        verdict = image_read_signature(im, &mldsa44, post_quantum);
    }
    if (verdict != IMAGE_GOOD) {
        return verdict;
    }
    make_message(message, im);

    im->culprit = ed25519.name;
    if (tkem_ed25519_verify((const uint8_t *)classical, sizeof classical, message, sizeof message,
                            ed25519_key) != TKEM_OK) {
        return IMAGE_CHANGED;
    }
    im->culprit = mldsa44.name;
    if (tkem_mldsa44_verify((const uint8_t *)post_quantum, sizeof post_quantum, message,
                            sizeof message, NULL, 0, mldsa44_key) != TKEM_OK) {
        return IMAGE_CHANGED;
    }
    return IMAGE_GOOD;
}
