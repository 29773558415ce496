/* A row lies after the product, which accumulates entry by entry, times 2^-16. */
#include "../mlkem.h"

void tkem_mlkem_multiply(mlkem_work *work, const mlkem_row *row) {
    const size_t length = mlkem_row_length(work->set);
    int16_t *product = mlkem_product(work), *spare = product + MLKEM_N;
    const int16_t *entries = row->cached ? row->cached : spare;
    if (!row->cached && row->encoded) {
        tkem_decode_12(spare, row->encoded, length);
    } else if (!row->cached) {
        tkem_mlkem_sample_row(spare, &work->rho, row, work->set->k);
    }
    tkem_zero_bytes((uint8_t *)product, sizeof(int16_t[MLKEM_N]));
    for (size_t at = 0; at < length; at += MLKEM_N) {
        tkem_ref_basemul(spare, entries + at, work->coefficients + at);
        tkem_ref_poly_add(product, product, spare);
    }
}

void tkem_mlkem_key_row(uint8_t t[MLKEM_POLY_BYTES], mlkem_work *work, const mlkem_row *row,
                        unsigned nonce) {
    int16_t *product = mlkem_product(work), *e = product + MLKEM_N;
    tkem_mlkem_multiply(work, row);
    work->set->sample_noise_ntt(e, &work->noise_seed, nonce);
    tkem_ref_poly_from_montgomery(e);
    tkem_ref_poly_add(product, product, e);
    tkem_ref_encode_12_scaled(t, product);
}
