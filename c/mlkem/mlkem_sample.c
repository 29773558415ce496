/* The matrix and the noise, sampled from the lanes of a Keccak state where they lie. */
#include "mlkem.h"

/* A SHAKE256 block is five groups of three lanes, and two lanes more. */
enum { MLKEM_PRF_GROUPS = 5, MLKEM_PRF_REST_WORDS = 4, MLKEM_ETA_3_GROUPS = 8 };

/* Algorithm 7, k times. */
TKEM_NOINLINE void tkem_mlkem_sample_row(int16_t *entries, const tkem_seed *rho,
                                         const mlkem_row *row, unsigned k) {
    tkem_xof xof;
    for (unsigned j = 0; j < k; j++) {
        int16_t *end = entries + MLKEM_N * (j + 1);
        int32_t missing = MLKEM_N;
        mlkem_xof_first(&xof, rho, row->first + j * row->step);
        while ((missing = tkem_sample_uniform(end - missing, xof.lanes, MLKEM_BLOCK_GROUPS,
                                              missing)) > 0) {
            tkem_xof_next(&xof);
        }
    }
}

TKEM_NOINLINE void tkem_mlkem_noise_ntt_2(int16_t p[MLKEM_N], const tkem_seed *seed,
                                          unsigned nonce) {
    tkem_xof prf;
    mlkem_prf_first(&prf, seed, nonce);
    mlkem_sample_noise_2(p, prf.lanes);
    mlkem_ntt_noise_2(p);
}

/* The first block's last two lanes move to just before the state, where the second continues them.
 */
TKEM_NOINLINE void tkem_mlkem_noise_ntt_3(int16_t p[MLKEM_N], const tkem_seed *seed,
                                          unsigned nonce) {
    union {
        struct {
            uint32_t rest[MLKEM_PRF_REST_WORDS];
            tkem_xof prf;
        } parts;
        uint32_t joined[MLKEM_PRF_REST_WORDS + sizeof(tkem_xof) / 4];
    } stream;
    tkem_xof *prf = &stream.parts.prf;
    mlkem_prf_first(prf, seed, nonce);
    mlkem_sample_noise_3(p, prf->lanes, MLKEM_PRF_GROUPS);
    for (unsigned i = 0; i < MLKEM_PRF_REST_WORDS; i++) {
        stream.joined[i] = tkem_opaque(prf->lanes[MLKEM_PRF_GROUPS * MLKEM_GROUP_WORDS + i]);
    }
    tkem_xof_next(prf);
    mlkem_sample_noise_3(p + 32 * MLKEM_PRF_GROUPS, stream.joined,
                         MLKEM_ETA_3_GROUPS - MLKEM_PRF_GROUPS);
    mlkem_ntt_noise_3(p);
}

TKEM_NOINLINE void tkem_mlkem_compress_noisy(uint8_t *out, mlkem_work *work,
                                             mlkem_compressor *compress, unsigned nonce) {
    tkem_xof prf;
    mlkem_prf_first(&prf, &work->noise_seed, nonce);
    mlkem_add_noise_and_compress(compress, out, mlkem_product(work), prf.lanes);
}
