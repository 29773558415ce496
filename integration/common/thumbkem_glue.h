/* For glue that handles secrets itself, between another library and ours. */
#ifndef THUMBKEM_GLUE_H
#define THUMBKEM_GLUE_H

#include "thumbkem.h"

/* The bits in which any of the bytes differs from `fill`, in constant time. */
static inline unsigned tkem_glue_spread(const uint8_t *bytes, size_t len, uint8_t fill) {
    unsigned spread = 0;
    for (size_t i = 0; i < len; i++) {
        spread |= (unsigned)(bytes[i] ^ fill);
    }
    return spread;
}

static inline int tkem_glue_is_blank(const uint8_t *key, size_t len) {
    return (tkem_glue_spread(key, len, 0x00) == 0) | (tkem_glue_spread(key, len, 0xff) == 0);
}

/* Other libraries clamp an X25519 key as they take it in, so these leave out the clamped bits. */
static inline int tkem_glue_x25519_repeats(const uint8_t key[32], uint8_t fill) {
    const unsigned ends = (unsigned)(((key[0] ^ fill) & 0xf8) | ((key[31] ^ fill) & 0x3f));
    return (ends | tkem_glue_spread(key + 1, 30, fill)) == 0;
}

/* The key to pass on: zeros if it was blank before clamping, so that the library refuses it. */
static inline const uint8_t *tkem_glue_x25519_key(const uint8_t key[32]) {
    static const uint8_t zeros[32] = {0};
    const int is_blank = tkem_glue_x25519_repeats(key, 0x00) | tkem_glue_x25519_repeats(key, 0xff);
    return is_blank ? zeros : key;
}

/* For a key that was drawn over zeros: whether the source wrote nothing, or one repeated byte. */
static inline int tkem_glue_x25519_is_stuck(const uint8_t key[32]) {
    return tkem_glue_x25519_repeats(key, key[1]);
}

/* The glue's own frames at any optimization level, and an interrupt's frame below them. */
enum { TKEM_GLUE_WIPED_BYTES = 512 + 192, TKEM_GLUE_GUARD_BYTES = 32 };

__attribute__((noinline, unused)) static void tkem_glue_wipe_frame(void) {
    uint32_t frame[TKEM_GLUE_WIPED_BYTES / 4];
    /* From the top down, so that a guard below the stack is met before what lies under it. */
    for (size_t at = TKEM_GLUE_WIPED_BYTES / 4; at > 0; at -= TKEM_GLUE_GUARD_BYTES / 4) {
        ((volatile uint32_t *)frame)[at - 1] = 0;
    }
    tkem_wipe(frame, sizeof frame);
}

/* Wipes the stack below the caller. The scratch registers come first, or an interrupt during the
 * wipe would save them deeper still. */
__attribute__((always_inline)) static inline void tkem_glue_wipe_stack(void) {
#ifdef __arm__
    register uint32_t r0 __asm__("r0") = 0, r1 __asm__("r1") = 0, r2 __asm__("r2") = 0;
    register uint32_t r3 __asm__("r3") = 0, r12 __asm__("r12") = 0;
    __asm__ volatile("" ::"r"(r0), "r"(r1), "r"(r2), "r"(r3), "r"(r12) : "memory");
#endif
    tkem_glue_wipe_frame();
    __asm__ volatile(""); /* no tail call, which would start the wipe higher up */
}

#endif
