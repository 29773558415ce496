/* Requires LMS. It signs the image itself: its hash starts with random bytes from the signature, so
 * even a collision in SHA-256 would not help a forger. */
#include "image.h"
#include "public_keys.h"
#include "thumbkem.h"

static const image_signature lms = {"LMS", SIGNATURE_LMS, LMS_SIG_BYTES, LMS_KEY_ID};

static void absorb(void *state, const uint8_t *piece, size_t len) {
    tkem_lms_sha256_verify_update(state, piece, len);
}

/* A key that was only partly written has sound type codes, and ends in wiped or erased bytes. */
static int key_is_torn(void) {
    const volatile uint8_t *end = lms_key + sizeof lms_key;
    unsigned any = 0, all = 0xff;
    for (const volatile uint8_t *byte = end - 16; byte < end; byte++) {
        any |= *byte;
        all &= *byte;
    }
    return any == 0 || all == 0xff;
}

image_verdict check_signatures(image *im) {
    uint32_t words[LMS_SIG_BYTES / 4];
    const uint8_t *sig = (const uint8_t *)words;
    tkem_lms_sha256_state state;

    im->culprit = lms.name;
    if (tkem_lms_sha256_check_pk(lms_key, sizeof lms_key) != TKEM_OK || key_is_torn()) {
        return IMAGE_OWN_KEY_UNUSABLE;
    }
    const image_verdict verdict = image_read_signature(im, &lms, words);
    if (verdict != IMAGE_GOOD) {
        return verdict;
    }
    int status = tkem_lms_sha256_verify_init(&state, sig, sizeof words, lms_key, sizeof lms_key);
    if (status == TKEM_OK) {
        image_absorb(im, absorb, &state);
        status = tkem_lms_sha256_verify_final(&state, sig, sizeof words, lms_key, sizeof lms_key);
    }
    return status == TKEM_OK ? IMAGE_GOOD : IMAGE_CHANGED;
}
