/* A signed image in the slot. README.md has the format, and image_format.py writes it. */
#ifndef IMAGE_H
#define IMAGE_H

#include <stddef.h>
#include <stdint.h>

/* memory.ld places the slot so that the vector table here is aligned. */
#define IMAGE_APPLICATION_OFFSET 512

/* Success is neither 0 nor 1, which a cleared register or a stray truth value might give. */
typedef enum {
    IMAGE_ABSENT,
    IMAGE_BEYOND_SLOT,
    IMAGE_OLDER,
    IMAGE_TRUNCATED,
    IMAGE_SIGNATURE_MISSING,
    IMAGE_WRONG_KEY,
    IMAGE_CHANGED,
    IMAGE_NOT_FOR_SLOT,
    IMAGE_VERSION_NOT_RECORDED,
    IMAGE_OWN_KEY_UNUSABLE,
    IMAGE_TABLE_MISALIGNED,
    IMAGE_GOOD = 0x5a
} image_verdict;

typedef struct {
    /* Read once, so that the fields which are obeyed are the ones which are hashed. */
    struct {
        uint32_t magic, version, length, reserved[13];
    } header;
    const char *culprit; /* the name of the signature that a refusal concerns */
} image;

enum { SIGNATURE_ED25519 = 1, SIGNATURE_MLDSA44, SIGNATURE_LMS };

typedef struct {
    const char *name;
    uint32_t kind, bytes, key_id[2];
} image_signature;

/* ---- image.c ---- */

image_verdict image_check(image *im);

/* Copies one of the image's signatures into `words`. */
image_verdict image_read_signature(image *im, const image_signature *wanted, uint32_t *words);
/* Passes all that is signed, in pieces. */
void image_absorb(const image *im, void (*absorb)(void *, const uint8_t *, size_t), void *state);

/* ---- check_pair.c or check_lms.c ---- */

image_verdict check_signatures(image *im);

#endif
