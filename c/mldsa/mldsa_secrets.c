/* Sampling s1, s2 and y. */
#include "mldsa.h"

enum { MLDSA_BLOCK_LANES = TKEM_SHAKE256_RATE / 8 };

/* Which nibbles are rejected says nothing about the others, so it is public. */
TKEM_NOINLINE void tkem_mldsa_sample_secret(uint8_t *out, mldsa_work *work,
                                            const mldsa_counted_seed *seed) {
    uint32_t *rejected = (uint32_t *)work->room;
    uint8_t *kept = (uint8_t *)(rejected + MLDSA_BLOCK_LANES);
    mldsa_hash h;

    tkem_mldsa_hash_start(&h, seed->bytes, sizeof seed->bytes);
    mldsa_pad(&h);
    for (size_t done = 0; done < MLDSA_N;) {
        tkem_keccak_f1600(h.state);
        work->set->reject_nibbles(rejected, h.state);
        TKEM_DECLASSIFY("rejected nibbles", rejected, sizeof *rejected * MLDSA_BLOCK_LANES);
        done += tkem_mldsa_keep_nibbles(kept + done, h.state, rejected, MLDSA_N - done);
    }
    work->set->pack_nibbles(out, kept);
}

TKEM_NOINLINE uint8_t *tkem_mldsa_expand_mask(uint8_t *y, const mldsa_set *set,
                                              const mldsa_attempt *attempt, unsigned j) {
    const unsigned counter = attempt->kappa + j;
    const uint8_t tail[2] = {(uint8_t)counter, (uint8_t)(counter >> 8)};
    mldsa_hash h;
    tkem_mldsa_hash_start(&h, attempt->seed, sizeof attempt->seed);
    mldsa_absorb(&h, tail, sizeof tail);
    mldsa_pad(&h);
    mldsa_squeeze(&h, y, set->z_bytes);
    return y;
}
