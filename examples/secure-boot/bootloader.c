/* Starts the application in the slot if its image is signed and new enough, or says why not. */
#include "hal.h"
#include "hand_over.h"
#include "image.h"
#include "port.h"

/* A % stands for the name of a signature. */
static const char *const reasons[] = {
    [IMAGE_ABSENT] = "the slot holds no image",
    [IMAGE_BEYOND_SLOT] = "the image's length goes beyond the slot",
    [IMAGE_OLDER] = "the image's version is too old",
    [IMAGE_TRUNCATED] = "the image is truncated",
    [IMAGE_SIGNATURE_MISSING] = "the % signature is missing",
    [IMAGE_WRONG_KEY] = "the % signature is by another key",
    [IMAGE_CHANGED] = "the % signature does not match the image",
    [IMAGE_NOT_FOR_SLOT] = "the application is not linked for this slot",
    [IMAGE_VERSION_NOT_RECORDED] = "the new version could not be recorded",
    [IMAGE_OWN_KEY_UNUSABLE] = "the bootloader's % key is blank or damaged",
    [IMAGE_TABLE_MISALIGNED] = "the slot is not aligned for this part's number of interrupts",
};

static void print_reason(const image *im, image_verdict verdict) {
    for (const char *letter = reasons[verdict]; *letter; letter++) {
        if (*letter == '%') {
            hal_print(im->culprit);
        } else {
            hal_send((const uint8_t *)letter, 1);
        }
    }
}

/* Only a version that is signed may raise the limit. measure.py prices this function. */
image_verdict admit(image *im) __attribute__((noinline, used));
image_verdict admit(image *im) {
    const image_verdict verdict = image_check(im);
    if (verdict == IMAGE_GOOD && !raise_oldest_version(im->header.version)) {
        return IMAGE_VERSION_NOT_RECORDED;
    }
    return verdict;
}

int main(void) {
    image im;
    const bool is_aligned = vector_table_fits(slot_address(IMAGE_APPLICATION_OFFSET));
    const image_verdict verdict = is_aligned ? admit(&im) : IMAGE_TABLE_MISALIGNED;
    hal_print("boot: the oldest version allowed is ");
    hal_print_number(oldest_version());
    if (verdict == IMAGE_GOOD) {
        hal_print("\nboot: starting version ");
        hal_print_number(im.header.version);
        hal_print("\n");
        start_application(IMAGE_APPLICATION_OFFSET);
    }
    hal_print("\nboot: refused: ");
    print_reason(&im, verdict);
    return 0; /* this halts; a product would wait for an update */
}
