/* The room is one polynomial of words, through which everything passes, and then the rows. */
#include "../mldsa.h"

enum { MLDSA_ROW_BYTES = MLDSA_SUM_WIDTH * MLDSA_N };

mldsa_sum *tkem_mldsa_parts(mldsa_work *work, unsigned i) {
    return (uint8_t *)(work->room + MLDSA_N) + MLDSA_ROW_BYTES * i;
}

/* Adds the rows of the product from `first` up to `end`, a column at a time. */
static void mldsa_add_rows(mldsa_work *work, unsigned first, unsigned end) {
    for (unsigned j = 0; j < work->set->l; j++) {
        tkem_mldsa_transform_column(work, work->room, j);
        for (unsigned i = first; i < end; i++) {
            tkem_mldsa_add_entry(tkem_mldsa_parts(work, i - first), work->room, &work->rho,
                                 mldsa_entry_index(i, j));
        }
    }
}

static void mldsa_clear_rows(mldsa_work *work, unsigned count) {
    tkem_zero_bytes(tkem_mldsa_parts(work, 0), (size_t)MLDSA_ROW_BYTES * count);
}

static int32_t *mldsa_finish_row(mldsa_work *work, unsigned place) {
    tkem_mldsa_load24(work->room, tkem_mldsa_parts(work, place));
    tkem_mldsa_invntt(work->room);
    return work->room;
}

int32_t *tkem_mldsa_key_row(mldsa_work *work, unsigned i) {
    unsigned first = 0, end = MLDSA_KEY_BATCH;
    for (; end <= i; end += MLDSA_KEY_BATCH) {
        first = tkem_opaque(end); /* opaque, or the loop becomes a division */
    }
    if (i == first) {
        mldsa_clear_rows(work, MLDSA_KEY_BATCH);
        mldsa_add_rows(work, first, end < work->set->k ? end : work->set->k);
    }
    return mldsa_finish_row(work, i - first);
}

int32_t *tkem_mldsa_verification_row(mldsa_work *work, unsigned i, const mldsa_challenge *c,
                                     const uint8_t *t1) {
    uint8_t *row = tkem_mldsa_parts(work, 0);
    tkem_mldsa_transform_challenge(work->room, work->set, c, -(1 << 13));
    tkem_mldsa_store24_reduced(row, work->room);
    tkem_mldsa_unpack_t1(work->room, t1);
    tkem_mldsa_ntt(work->room);
    tkem_mldsa_multiply24(work->room, row);
    tkem_mldsa_store24_reduced(row, work->room);
    mldsa_add_rows(work, i, i + 1);
    return mldsa_finish_row(work, 0);
}

/* With a cached matrix the rows start as words, far enough up that packing never overtakes them. */
static TKEM_NOINLINE void mldsa_multiply_cached(mldsa_work *work) {
    int32_t *words = work->room + 2 * MLDSA_N;
    mldsa_transform_vector(work, words);
    work->set->matrix_product(words, work->matrix);
    for (unsigned i = 0; i < work->set->k; i++) {
        tkem_mldsa_store24(tkem_mldsa_parts(work, i), words + MLDSA_N * i);
    }
}

void tkem_mldsa_multiply_mask(mldsa_work *work) {
    if (work->matrix) {
        mldsa_multiply_cached(work);
    } else {
        mldsa_clear_rows(work, work->set->k);
        mldsa_add_rows(work, 0, work->set->k);
    }
}

TKEM_NOINLINE const uint8_t *tkem_mldsa_split_row(mldsa_work *work, unsigned i) {
    uint8_t w1[MLDSA_MOST_W1_BYTES];
    work->set->decompose(w1, mldsa_finish_row(work, i));
    tkem_mldsa_store24(tkem_mldsa_parts(work, i), work->room);
    tkem_copy_blocks((uint8_t *)work->room, w1, work->set->w1_bytes);
    return (uint8_t *)work->room;
}

/* This profile has no use for them. */
void tkem_mldsa_cache_pairs(int32_t *pairs, const mldsa_set *set, const uint8_t *sk) {
    (void)sk;
    tkem_zero_bytes((uint8_t *)pairs, (size_t)MLDSA_POLY_BYTES * mldsa_pair_count(set));
}

/* There is no room for NTT(c), so these products add one shifted copy for each term of c. */
void tkem_mldsa_multiply_pair(mldsa_work *work, const mldsa_challenge *c, const uint8_t *sk,
                              unsigned n) {
    work->set->unpack_pair(work->room, sk + mldsa_sk_pair(work->set, n));
    tkem_mldsa_multiply_sparse(work->room, c->positions, c->plus, work->set->tau);
}

void tkem_mldsa_multiply_t0(mldsa_work *work, const mldsa_challenge *c, const uint8_t *t0) {
    tkem_mldsa_unpack_t0(work->room, t0);
    tkem_mldsa_multiply_sparse(work->room, c->positions, c->plus, work->set->tau);
}
