/* The public ML-KEM calls. For each set: a descriptor, and wrappers that size the scratch and wipe.
 */
#include "mlkem.h"

/* Scratch with room for the vector and `count` more coefficients. */
#define MLKEM_SCRATCH(k, count)                                                                    \
    union {                                                                                        \
        mlkem_work work;                                                                           \
        uint8_t room[sizeof(mlkem_work) + sizeof(int16_t) * (MLKEM_N * (k) + (count))];            \
    }

/* A worker holds the scratch, one frame below the public call that then wipes it. */
#define MLKEM_WORKER(n, call, scratch, parameters, ...)                                            \
    static TKEM_NOINLINE int mlkem##n##_##call##_work parameters {                                 \
        mlkem##n##_##scratch s;                                                                    \
        s.work.set = &mlkem##n##_set;                                                              \
        return tkem_mlkem_##call(&s.work, __VA_ARGS__);                                            \
    }

#define MLKEM_WORK_AND_WIPE(n, call, scratch, ...)                                                 \
    int status = mlkem##n##_##call##_work(__VA_ARGS__);                                            \
    TKEM_WIPE_STACK(sizeof(mlkem##n##_##scratch) + MLKEM_FRAMES)

/* The cast drops const from bytes that are only read. */
#define MLKEM_GIVEN(bytes) tkem_given_bytes, (void *)(uintptr_t)(bytes)

/* clang-format off */
#define MLKEM_DEFINE_SET(n, k, eta1, du, dv)                                                       \
    static const mlkem_set mlkem##n##_set = {                                                      \
        k, 32 * du, 32 * dv, tkem_mlkem_noise_ntt_##eta1, MLKEM_COMPRESS(du), MLKEM_COMPRESS(dv),  \
        tkem_decompress_##du, tkem_decompress_##dv##_sub, MLKEM_DOT(k)};                           \
    typedef MLKEM_SCRATCH(k, MLKEM_ROW_SCRATCH(k)) mlkem##n##_full;                                \
    typedef MLKEM_SCRATCH(k, MLKEM_CACHED_ROW_SCRATCH) mlkem##n##_small

#define MLKEM_DEFINE_CALLS(n, EK, DK, CT)                                                          \
    MLKEM_WORKER(n, keygen, full, (uint8_t *ek, uint8_t *dk, tkem_rng *rng, void *ctx),            \
                 ek, dk, rng, ctx)                                                                 \
    MLKEM_WORKER(n, encaps, full,                                                                  \
                 (uint8_t *ct, uint8_t *ss, const uint8_t *ek, tkem_rng *rng, void *ctx),          \
                 ct, ss, ek, rng, ctx)                                                             \
    MLKEM_WORKER(n, decaps, full, (uint8_t *ss, const uint8_t *ct, const uint8_t *dk), ss, ct, dk) \
                                                                                                   \
    int tkem_mlkem##n##_keygen(uint8_t ek[EK], uint8_t dk[DK], tkem_rng *rng, void *ctx) {         \
        MLKEM_WORK_AND_WIPE(n, keygen, full, ek, dk, rng, ctx);                                    \
        return status;                                                                             \
    }                                                                                              \
    void tkem_mlkem##n##_keygen_derand(uint8_t ek[EK], uint8_t dk[DK], const uint8_t seed[64]) {   \
        MLKEM_WORK_AND_WIPE(n, keygen, full, ek, dk, MLKEM_GIVEN(seed));                           \
        (void)status;                                                                              \
    }                                                                                              \
    int tkem_mlkem##n##_encaps(uint8_t ct[CT], uint8_t ss[32], const uint8_t ek[EK],               \
                               tkem_rng *rng, void *ctx) {                                         \
        MLKEM_WORK_AND_WIPE(n, encaps, full, ct, ss, ek, rng, ctx);                                \
        return status;                                                                             \
    }                                                                                              \
    int tkem_mlkem##n##_encaps_derand(uint8_t ct[CT], uint8_t ss[32], const uint8_t ek[EK],        \
                                      const uint8_t m[32]) {                                       \
        MLKEM_WORK_AND_WIPE(n, encaps, full, ct, ss, ek, MLKEM_GIVEN(m));                          \
        return status;                                                                             \
    }                                                                                              \
    void tkem_mlkem##n##_decaps(uint8_t ss[32], const uint8_t ct[CT], const uint8_t dk[DK]) {      \
        MLKEM_WORK_AND_WIPE(n, decaps, full, ss, ct, dk);                                          \
        (void)status;                                                                              \
    }                                                                                              \
    int tkem_mlkem##n##_check_ek(const uint8_t ek[EK]) {                                           \
        return tkem_mlkem_check_ek(&mlkem##n##_set, ek);                                           \
    }                                                                                              \
    int tkem_mlkem##n##_check_dk(const uint8_t dk[DK]) {                                           \
        return tkem_mlkem_check_dk(&mlkem##n##_set, dk);                                           \
    }

#define MLKEM_DEFINE_EXPANDED_CALLS(n, EK, DK, CT)                                                 \
    MLKEM_WORKER(n, keygen_expanded, full, (uint8_t *ek, void *xdk, tkem_rng *rng, void *ctx),     \
                 ek, xdk, rng, ctx)                                                                \
    MLKEM_WORKER(n, encaps_expanded, small,                                                        \
                 (uint8_t *ct, uint8_t *ss, const void *xek, tkem_rng *rng, void *ctx),            \
                 ct, ss, xek, rng, ctx)                                                            \
    MLKEM_WORKER(n, decaps_expanded, small, (uint8_t *ss, const uint8_t *ct, const void *xdk),     \
                 ss, ct, xdk)                                                                      \
                                                                                                   \
    int tkem_mlkem##n##_expand_ek(tkem_mlkem##n##_xek *xek, const uint8_t ek[EK]) {                \
        return tkem_mlkem_expand_ek(&mlkem##n##_set, xek, ek);                                     \
    }                                                                                              \
    int tkem_mlkem##n##_expand_dk(tkem_mlkem##n##_xdk *xdk, const uint8_t dk[DK]) {                \
        int status = tkem_mlkem_expand_dk(&mlkem##n##_set, xdk, dk);                               \
        TKEM_WIPE_STACK(MLKEM_FRAMES);                                                             \
        return status;                                                                             \
    }                                                                                              \
    int tkem_mlkem##n##_keygen_expanded(uint8_t ek[EK], tkem_mlkem##n##_xdk *xdk, tkem_rng *rng,   \
                                        void *ctx) {                                               \
        MLKEM_WORK_AND_WIPE(n, keygen_expanded, full, ek, xdk, rng, ctx);                          \
        return status;                                                                             \
    }                                                                                              \
    int tkem_mlkem##n##_encaps_expanded(uint8_t ct[CT], uint8_t ss[32],                            \
                                        const tkem_mlkem##n##_xek *xek, tkem_rng *rng, void *ctx) {\
        MLKEM_WORK_AND_WIPE(n, encaps_expanded, small, ct, ss, xek, rng, ctx);                     \
        return status;                                                                             \
    }                                                                                              \
    int tkem_mlkem##n##_encaps_expanded_derand(uint8_t ct[CT], uint8_t ss[32],                     \
                                               const tkem_mlkem##n##_xek *xek,                     \
                                               const uint8_t m[32]) {                              \
        MLKEM_WORK_AND_WIPE(n, encaps_expanded, small, ct, ss, xek, MLKEM_GIVEN(m));               \
        return status;                                                                             \
    }                                                                                              \
    int tkem_mlkem##n##_decaps_expanded(uint8_t ss[32], const uint8_t ct[CT],                      \
                                        const tkem_mlkem##n##_xdk *xdk) {                          \
        MLKEM_WORK_AND_WIPE(n, decaps_expanded, small, ss, ct, xdk);                               \
        return status;                                                                             \
    }

#define MLKEM_DEFINE(n, k, eta1, du, dv)                                                           \
    MLKEM_DEFINE_SET(n, k, eta1, du, dv);                                                          \
    MLKEM_DEFINE_CALLS(n, TKEM_MLKEM##n##_EK_BYTES, TKEM_MLKEM##n##_DK_BYTES,                      \
                       TKEM_MLKEM##n##_CT_BYTES)                                                   \
    MLKEM_DEFINE_EXPANDED_CALLS(n, TKEM_MLKEM##n##_EK_BYTES, TKEM_MLKEM##n##_DK_BYTES,             \
                                TKEM_MLKEM##n##_CT_BYTES)

/* FIPS 203, table 2:  k  eta1  du  dv */
MLKEM_DEFINE(512,      2,  3,   10,  4)
MLKEM_DEFINE(768,      3,  2,   10,  4)
MLKEM_DEFINE(1024,     4,  2,   11,  5)
/* clang-format on */

MLKEM_WORKER(768, derive_ek, full, (uint8_t *ek, const uint8_t *d), ek, d)

void tkem_mlkem768_derive_ek(uint8_t ek[TKEM_MLKEM768_EK_BYTES], const uint8_t d[32]) {
    MLKEM_WORK_AND_WIPE(768, derive_ek, full, ek, d);
    (void)status;
}
