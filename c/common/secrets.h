/* How a secret leaves a call: it is wiped, or it is declared public. */
#ifndef TKEM_SECRETS_H
#define TKEM_SECRETS_H

#include "../kernels/bytes_wiping.h"
#include "../kernels/tuning.h"
#include "compiler.h"

/* Marks len bytes at p as public although they derive from a secret; `what` names them. Copies made
 * before the mark stay secret. PLD is a no-op on the Cortex-M4, which lets the constant-time check
 * read the mark from the very code that ships. harness/schemes/ says what each may hold. */
#if TKEM_CORTEX_M_DSP
#define TKEM_DECLASSIFY(what, p, len) __asm__ volatile("pld [%0, %1]" ::"r"(p), "r"(len) : "memory")
#else
#define TKEM_DECLASSIFY(what, p, len) ((void)0)
#endif

/* What a compiler's frames may take beyond those of an optimizing gcc. */
#ifndef TKEM_WIPE_SLACK
#if !defined(__OPTIMIZE__)
#define TKEM_WIPE_SLACK 1024
#elif defined(__clang__) || !TKEM_CORTEX_M_DSP
#define TKEM_WIPE_SLACK 256
#else
#define TKEM_WIPE_SLACK 0
#endif
#endif

/* Depths and kernels differ between tunings, so the link must find assembly of the C's tuning. This
 * relocation asks for its mark, and adds no byte to the image. */
#if defined(TKEM_PROFILE_REF) || !defined(__arm__)
#define TKEM_REQUIRE_TUNING ""
#else
#define TKEM_REQUIRE_TUNING ".global " TKEM_TUNING_MARK "\n.reloc ., R_ARM_NONE, " TKEM_TUNING_MARK
#endif

/* Ends a public call whose TKEM_NOINLINE worker used depth bytes of stack under gcc. The last
 * statement forbids a tail call, so the depth always counts from the same place as the worker's. */
#define TKEM_WIPE_STACK(depth)                                                                     \
    do {                                                                                           \
        tkem_wipe_stack((depth) + TKEM_WIPE_SLACK);                                                \
        __asm__ volatile(TKEM_REQUIRE_TUNING);                                                     \
    } while (0)

#endif
