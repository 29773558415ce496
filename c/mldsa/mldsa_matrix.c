/* The steps from which a backend builds the product of the matrix and a vector. */
#include "mldsa.h"

void tkem_mldsa_begin(mldsa_work *work, const uint8_t *rho, const uint8_t *vector,
                      mldsa_unpacker *unpack, size_t packed_bytes) {
    work->vector = vector;
    work->unpack = unpack;
    work->packed_bytes = (uint16_t)packed_bytes;
    work->large = 0;
    work->bound = 0;
    mldsa_load_rho(&work->rho, rho);
}

void tkem_mldsa_transform_column(mldsa_work *work, int32_t p[MLDSA_N], unsigned j) {
    work->unpack(p, work->vector + (size_t)work->packed_bytes * j);
    if (work->bound) {
        work->large += (uint16_t)work->set->count_large(p, work->bound);
    }
    tkem_mldsa_ntt(p);
}

TKEM_NOINLINE void tkem_mldsa_add_entry(mldsa_sum *sum, const int32_t column[MLDSA_N],
                                        const mldsa_rho *rho, unsigned index) {
    tkem_xof xof;
    size_t done = 0;
    mldsa_xof_first(&xof, rho, index);
    while ((done += mldsa_sample_multiply(sum + MLDSA_SUM_WIDTH * done, column + done, xof.lanes,
                                          MLDSA_N - done)) < MLDSA_N) {
        tkem_xof_next(&xof);
    }
}
