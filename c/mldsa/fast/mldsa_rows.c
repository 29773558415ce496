/* Key generation and verification keep the transformed vector, after the one row that they sum.
 * Signing keeps every row instead, after two polynomials: the second is for NTT(c). */
#include "../mldsa.h"

static int32_t *mldsa_finish_row(mldsa_work *work, unsigned i) {
    for (unsigned j = 0; j < work->set->l; j++) {
        tkem_mldsa_add_entry(work->room, work->room + MLDSA_N * (1 + j), &work->rho,
                             mldsa_entry_index(i, j));
    }
    tkem_mldsa_invntt(work->room);
    return work->room;
}

int32_t *tkem_mldsa_key_row(mldsa_work *work, unsigned i) {
    if (i == 0) {
        mldsa_transform_vector(work, work->room + MLDSA_N);
    }
    tkem_zero_bytes((uint8_t *)work->room, MLDSA_POLY_BYTES);
    return mldsa_finish_row(work, i);
}

/* Adds the product to every row, with one column at a time in the first polynomial. */
static void mldsa_add_columns(mldsa_work *work, int32_t *rows) {
    for (unsigned j = 0; j < work->set->l; j++) {
        tkem_mldsa_transform_column(work, work->room, j);
        for (unsigned i = 0; i < work->set->k; i++) {
            tkem_mldsa_add_entry(rows + MLDSA_N * i, work->room, &work->rho,
                                 mldsa_entry_index(i, j));
        }
    }
}

/* With a square matrix, all the rows fit where the vector would, and NTT(c) is needed only once. */
static int32_t *mldsa_square_row(mldsa_work *work, unsigned i, const mldsa_challenge *c,
                                 const uint8_t *t1) {
    int32_t *rows = work->room + MLDSA_N;
    if (i == 0) {
        tkem_mldsa_transform_challenge(work->room, work->set, c, -(1 << 13));
        for (unsigned n = 0; n < work->set->k; n++) {
            int32_t *row = rows + MLDSA_N * n;
            tkem_mldsa_unpack_t1(row, t1 + MLDSA_T1_BYTES * n);
            tkem_mldsa_ntt(row);
            tkem_mldsa_multiply(row, row, work->room);
        }
        mldsa_add_columns(work, rows);
    }
    tkem_mldsa_invntt(rows + MLDSA_N * i);
    return rows + MLDSA_N * i;
}

/* Otherwise there is no room for NTT(c). But q = 1 mod 256, so adding a small multiple of q gives a
 * coefficient any low byte: three polynomials of z carry the three bytes of each coefficient. */
int32_t *tkem_mldsa_verification_row(mldsa_work *work, unsigned i, const mldsa_challenge *c,
                                     const uint8_t *t1) {
    int32_t *row = work->room, *vector = row + MLDSA_N;
    if (work->set->k == work->set->l) {
        return mldsa_square_row(work, i, c, t1);
    }
    if (i == 0) {
        mldsa_transform_vector(work, vector);
        tkem_mldsa_transform_challenge(row, work->set, c, -(1 << 13));
        tkem_mldsa_hide(vector, row);
    }
    tkem_mldsa_unpack_t1(row, t1);
    tkem_mldsa_ntt(row);
    tkem_mldsa_multiply_hidden(row, vector);
    return mldsa_finish_row(work, i);
}

mldsa_sum *tkem_mldsa_parts(mldsa_work *work, unsigned i) {
    return work->room + MLDSA_N * (2 + i);
}

void tkem_mldsa_multiply_mask(mldsa_work *work) {
    const mldsa_set *set = work->set;
    int32_t *rows = tkem_mldsa_parts(work, 0);
    if (work->matrix) {
        mldsa_transform_vector(work, rows);
        set->matrix_product(rows, work->matrix);
        return;
    }
    tkem_zero_bytes((uint8_t *)rows, (size_t)MLDSA_POLY_BYTES * set->k);
    mldsa_add_columns(work, rows);
}

const uint8_t *tkem_mldsa_split_row(mldsa_work *work, unsigned i) {
    int32_t *w = tkem_mldsa_parts(work, i);
    tkem_mldsa_invntt(w);
    work->set->decompose((uint8_t *)work->room, w);
    return (uint8_t *)work->room;
}

static void mldsa_transform_pair(int32_t *p, const mldsa_set *set, const uint8_t *sk, unsigned n) {
    set->unpack_pair(p, sk + mldsa_sk_pair(set, n));
    tkem_mldsa_ntt(p);
}

void tkem_mldsa_cache_pairs(int32_t *pairs, const mldsa_set *set, const uint8_t *sk) {
    for (unsigned n = 0; n < mldsa_pair_count(set); n++) {
        mldsa_transform_pair(pairs + MLDSA_N * n, set, sk, n);
    }
}

/* These products lie within q / 4 of zero, so the inverse transform gives them exactly. */
static void mldsa_multiply_by_challenge(mldsa_work *work, const int32_t *transformed) {
    tkem_mldsa_multiply(work->room, transformed, work->room + MLDSA_N);
    tkem_mldsa_invntt(work->room);
}

void tkem_mldsa_multiply_pair(mldsa_work *work, const mldsa_challenge *c, const uint8_t *sk,
                              unsigned n) {
    const mldsa_set *set = work->set;
    if (n == 0) {
        tkem_mldsa_transform_challenge(work->room + MLDSA_N, set, c, 1);
    }
    if (work->matrix) {
        mldsa_multiply_by_challenge(work, work->matrix + mldsa_matrix_length(set) + MLDSA_N * n);
    } else {
        mldsa_transform_pair(work->room, set, sk, n);
        mldsa_multiply_by_challenge(work, work->room);
    }
}

void tkem_mldsa_multiply_t0(mldsa_work *work, const mldsa_challenge *c, const uint8_t *t0) {
    (void)c;
    tkem_mldsa_unpack_t0(work->room, t0);
    tkem_mldsa_ntt(work->room);
    mldsa_multiply_by_challenge(work, work->room);
}
