/* Signing (Algorithm 7). An attempt is built in the caller's buffer: y is squeezed to where z will
 * be, since both are packed alike. The next attempt overwrites it, and an error zeroes it. */
#include "mldsa.h"

/* FIPS 204, appendix C, allows a limit: a valid key reaches this one with a chance below 2^-300.
 * The counter then stays far from the end of its 16 bits, so no mask is used twice. */
enum { MLDSA_MOST_ATTEMPTS = 1000 };

static uint8_t *mldsa_z(uint8_t *sig, const mldsa_set *set, unsigned j) {
    return sig + set->digest_bytes + (size_t)set->z_bytes * j;
}

/* Whether a count is not 0. Only that one bit becomes public. */
static int mldsa_rejects(uint32_t count) {
    uint8_t rejects = (uint8_t)(tkem_opaque(0 - count) >> 31);
    TKEM_DECLASSIFY("whether a check rejects", &rejects, 1);
    return rejects;
}

/* sig starts with c~ = H(mu || w1), and the parts of w = A y are kept. */
static TKEM_NOINLINE void mldsa_commit(uint8_t *sig, mldsa_work *work, const uint8_t *mu) {
    const mldsa_set *set = work->set;
    mldsa_hash h;
    tkem_mldsa_hash_start(&h, mu, MLDSA_DIGEST_BYTES);
    for (unsigned i = 0; i < set->k; i++) {
        mldsa_absorb(&h, tkem_mldsa_split_row(work, i), set->w1_bytes);
    }
    mldsa_pad(&h);
    mldsa_squeeze(&h, sig, set->digest_bytes);
    TKEM_DECLASSIFY("challenge digest", sig, set->digest_bytes);
}

/* HintBitPack (Algorithm 20), from the 256 bits of each row. */
static TKEM_NOINLINE void mldsa_pack_hints(uint8_t *out, mldsa_work *work) {
    const mldsa_set *set = work->set;
    unsigned count = 0;
    tkem_zero_bytes(out, set->omega);
    for (unsigned i = 0; i < set->k; i++) {
        const uint8_t *hints = (const uint8_t *)tkem_mldsa_parts(work, i);
        TKEM_DECLASSIFY("hint", hints, MLDSA_N / 8);
        for (unsigned at = 0; at < MLDSA_N / 8; at++) {
            for (unsigned n = 8 * at, bits = hints[at]; bits; n++, bits >>= 1) {
                if (bits & 1) {
                    out[count++] = (uint8_t)n;
                }
            }
        }
        out[set->omega + i] = (uint8_t)count;
    }
}

/* Completes sig and returns 1, or leaves at the first check that rejects. r0 comes before z, since
 * it rejects more often. */
static TKEM_NOINLINE int mldsa_respond(uint8_t *sig, mldsa_work *work, const uint8_t *sk) {
    const mldsa_set *set = work->set;
    /* c waits in the hint's place, which has at least as many bytes. */
    mldsa_challenge *c = (mldsa_challenge *)(sig + mldsa_sig_hint(set));
    tkem_mldsa_sample_challenge(c, work, sig);

    for (unsigned n = 0; n < (unsigned)set->k + set->l; n++) {
        uint32_t large;
        if (n % 2 == 0) {
            tkem_mldsa_multiply_pair(work, c, sk, n / 2);
        }
        if (n < set->k) {
            large = set->subtract_parts(tkem_mldsa_parts(work, n), work->room, n % 2,
                                        set->gamma2 - set->beta);
        } else { /* The fields hold gamma1 - y, so subtracting from them adds to y. */
            large = set->subtract_z(mldsa_z(sig, set, n - set->k), work->room, n % 2,
                                    set->gamma1 - set->beta);
        }
        if (mldsa_rejects(large)) {
            return 0;
        }
    }

    uint32_t weight = 0;
    for (unsigned i = 0; i < set->k; i++) {
        tkem_mldsa_multiply_t0(work, c, sk + mldsa_sk_t0(set, i));
        weight += tkem_mldsa_make_hints(tkem_mldsa_parts(work, i), work->room, set);
    }
    if (mldsa_rejects(tkem_opaque(set->omega - weight) >> 31)) {
        return 0;
    }
    mldsa_pack_hints(sig + mldsa_sig_hint(set), work);
    return 1;
}

/* Computes mu, and rho'' = H(K || rnd || mu). */
static TKEM_NOINLINE int mldsa_prepare(uint8_t *mu, mldsa_counted_seed *seed, mldsa_work *work,
                                       const mldsa_signing *call) {
    const mldsa_set *set = work->set;
    const uint8_t *sk = call->key;
    uint8_t *input = (uint8_t *)work->room;
    if (call->message.context_len > MLDSA_MOST_CONTEXT_BYTES) {
        return TKEM_ERR_ARGUMENT;
    }
    if (!sk || tkem_mldsa_check_usable(set, sk) != TKEM_OK) {
        return TKEM_ERR_SECRET_KEY;
    }
    if (tkem_draw(input + MLDSA_SEED_BYTES, MLDSA_SEED_BYTES, call->rng, call->ctx) != TKEM_OK) {
        return TKEM_ERR_RNG;
    }
    if (call->message.mu) {
        tkem_copy_blocks(mu, call->message.mu, MLDSA_DIGEST_BYTES);
    } else {
        tkem_mldsa_hash_message(mu, sk + MLDSA_SK_TR, &call->message);
    }
    tkem_copy_blocks(input, sk + MLDSA_SK_K, MLDSA_SEED_BYTES);
    tkem_copy_blocks(input + 2 * MLDSA_SEED_BYTES, mu, MLDSA_DIGEST_BYTES);
    tkem_mldsa_hash(seed->bytes, MLDSA_DIGEST_BYTES, input,
                    2 * MLDSA_SEED_BYTES + MLDSA_DIGEST_BYTES);
    tkem_mldsa_begin(work, sk, mldsa_z(call->sig, set, 0), set->unpack_z, set->z_bytes);
    return TKEM_OK;
}

int tkem_mldsa_sign(mldsa_work *work, const mldsa_signing *call) {
    const mldsa_set *set = work->set;
    uint8_t mu[MLDSA_DIGEST_BYTES];
    mldsa_counted_seed seed;
    int status = mldsa_prepare(mu, &seed, work, call);
    if (status == TKEM_OK) {
        for (unsigned kappa = 0; kappa < (unsigned)MLDSA_MOST_ATTEMPTS * set->l; kappa += set->l) {
            for (unsigned j = 0; j < set->l; j++) {
                mldsa_set_counter(&seed, kappa + j); /* Algorithm 34 */
                tkem_mldsa_hash(mldsa_z(call->sig, set, j), set->z_bytes, seed.bytes,
                                sizeof seed.bytes);
            }
            tkem_mldsa_multiply_mask(work);
            mldsa_commit(call->sig, work, mu);
            if (mldsa_respond(call->sig, work, call->key)) {
                return TKEM_OK;
            }
        }
        status = TKEM_ERR_SECRET_KEY;
    }
    tkem_zero_bytes(call->sig, set->sig_bytes);
    return status;
}
