/* ML-DSA with a word for each coefficient, and a whole vector in memory. */
#ifndef TKEM_MLDSA_FAST_H
#define TKEM_MLDSA_FAST_H

typedef tkem_seed mldsa_rho;
#define mldsa_load_rho tkem_seed_load

static inline void mldsa_xof_first(tkem_xof *xof, const mldsa_rho *rho, unsigned index) {
    TKEM_SPONGE_SEEDED(xof->lanes, rho->words, index | TKEM_SHAKE_SUFFIX << 16, TKEM_SHAKE128_RATE);
}

typedef int32_t mldsa_sum;
#define MLDSA_SUM_WIDTH 1
#define mldsa_sample_multiply tkem_mldsa_sample_multiply

static inline uint32_t mldsa_parts_at(const mldsa_sum *parts, unsigned n) {
    return (uint32_t)parts[n];
}

#define MLDSA_SUBTRACT_PARTS(bits) tkem_mldsa_subtract_parts_##bits

#define MLDSA_KEY_ROOM(k, l) (256 * (1 + (l)))
#define MLDSA_VERIFY_ROOM(k, l) (256 * (1 + (l)))
#define MLDSA_HOLDS_Z 1
#define MLDSA_DIGEST_AT(k) (256 * (2 + (k)))
#define MLDSA_SIGN_ROOM(k, z_words) (MLDSA_DIGEST_AT(k) + 16 + (z_words))
#define MLDSA_EXPANDED_ROOM MLDSA_SIGN_ROOM

#endif
