/* Sampling s1 and s2. Which nibbles are rejected says nothing about the others, so it is public. */
#include "mldsa.h"

enum { MLDSA_BLOCK_LANES = TKEM_SHAKE256_RATE / 8 };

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
