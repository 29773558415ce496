/* What every C file of the library needs from the compiler. */
#ifndef TKEM_COMPILER_H
#define TKEM_COMPILER_H

#include <stddef.h>
#include <stdint.h>

#if defined(TKEM_PROFILE_REF) + defined(TKEM_PROFILE_COMPACT) + defined(TKEM_PROFILE_FAST) != 1
#error "thumbkem's sources need the flags in THUMBKEM_CPPFLAGS, which name one profile"
#endif

/* Keeps a function's frame below its caller's, where tkem_wipe_stack reaches it. */
#define TKEM_NOINLINE __attribute__((noinline))

/* Hides a value from the optimizer, so that a mask cannot turn into a branch. */
static inline uint32_t tkem_opaque(uint32_t value) {
    __asm__("" : "+r"(value));
    return value;
}

#endif
