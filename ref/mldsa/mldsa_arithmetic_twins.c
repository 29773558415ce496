/* Twins of ML-DSA's transforms and products. */
#include "../../c/kernels/mldsa_arithmetic.h"
#include "mldsa_twins.h"

enum { MLDSA_RING_R2_OVER_256 = 41978, MLDSA_RING_MOST_COLUMNS = 7 };

extern const int32_t tkem_ref_mldsa_zetas[256];

void tkem_ref_mldsa_ntt(int32_t p[256]) {
    const int32_t *zeta = tkem_ref_mldsa_zetas + 1;
    for (int distance = MLDSA_RING_N / 2; distance > 0; distance /= 2) {
        for (int32_t *block = p; block < p + MLDSA_RING_N; block += 2 * distance, zeta++) {
            for (int i = 0; i < distance; i++) {
                int32_t t = mldsa_ring_product(block[i + distance], *zeta);
                block[i + distance] = block[i] - t;
                block[i] += t;
            }
        }
    }
}

/* The sums double in every layer, so the scale comes first, where it also reduces. */
void tkem_ref_mldsa_invntt(int32_t p[256]) {
    const int32_t *zeta = tkem_ref_mldsa_zetas + MLDSA_RING_N - 1;
    for (int i = 0; i < MLDSA_RING_N; i++) {
        p[i] = mldsa_ring_product(p[i], MLDSA_RING_R2_OVER_256);
    }
    for (int distance = 1; distance < MLDSA_RING_N; distance *= 2) {
        for (int32_t *block = p; block < p + MLDSA_RING_N; block += 2 * distance, zeta--) {
            for (int i = 0; i < distance; i++) {
                int32_t difference = block[i + distance] - block[i];
                block[i] += block[i + distance];
                block[i + distance] = mldsa_ring_product(difference, *zeta);
            }
        }
    }
    for (int i = 0; i < MLDSA_RING_N / 2; i++) {
        p[i] = mldsa_ring_reduce(p[i]);
    }
}

void tkem_ref_mldsa_multiply(int32_t r[256], const int32_t a[256], const int32_t b[256]) {
    for (int i = 0; i < MLDSA_RING_N; i++) {
        r[i] = mldsa_ring_product(a[i], b[i]);
    }
}

static void mldsa_ring_matrix_product(int32_t *w, const int32_t *matrix, int rows, int columns) {
    for (int i = 0; i < MLDSA_RING_N; i++) {
        int32_t v[MLDSA_RING_MOST_COLUMNS];
        for (int j = 0; j < columns; j++) {
            v[j] = w[j * MLDSA_RING_N + i];
        }
        for (int row = 0; row < rows; row++) {
            int64_t sum = 0;
            for (int j = 0; j < columns; j++) {
                sum += tkem_signed_long_product(*matrix++, v[j]);
            }
            w[row * MLDSA_RING_N + i] = mldsa_ring_divide_by_r(sum);
        }
    }
}

void tkem_ref_mldsa_matrix_product_4x4(int32_t w[1024], const int32_t matrix[4096]) {
    mldsa_ring_matrix_product(w, matrix, 4, 4);
}

void tkem_ref_mldsa_matrix_product_6x5(int32_t w[1536], const int32_t matrix[7680]) {
    mldsa_ring_matrix_product(w, matrix, 6, 5);
}

void tkem_ref_mldsa_matrix_product_8x7(int32_t w[2048], const int32_t matrix[14336]) {
    mldsa_ring_matrix_product(w, matrix, 8, 7);
}

void tkem_ref_mldsa_hide(int32_t carriers[768], const int32_t p[256]) {
    for (int i = 0; i < MLDSA_RING_N; i++) {
        uint32_t hidden = (uint32_t)(p[i] - MLDSA_RING_Q * ((p[i] + (INT32_C(1) << 22)) >> 23));
        for (int byte = 0; byte < 3; byte++) {
            int32_t *carrier = &carriers[MLDSA_RING_N * byte + i];
            *carrier += MLDSA_RING_Q * (int8_t)((hidden >> 8 * byte) - (uint32_t)*carrier);
        }
    }
}

void tkem_ref_mldsa_multiply_hidden(int32_t p[256], const int32_t carriers[768]) {
    for (int i = 0; i < MLDSA_RING_N; i++) {
        uint8_t hidden[3];
        for (int byte = 0; byte < 3; byte++) {
            hidden[byte] = (uint8_t)carriers[MLDSA_RING_N * byte + i];
        }
        p[i] = mldsa_ring_product(p[i], mldsa_ring_load24(hidden));
    }
}

void tkem_ref_mldsa_load24(int32_t p[256], const uint8_t packed[768]) {
    for (int i = 0; i < MLDSA_RING_N; i++) {
        p[i] = mldsa_ring_load24(packed + 3 * i);
    }
}

void tkem_ref_mldsa_store24(uint8_t packed[768], const int32_t p[256]) {
    for (int i = 0; i < MLDSA_RING_N; i++) {
        mldsa_ring_store24(packed + 3 * i, p[i]);
    }
}

void tkem_ref_mldsa_store24_reduced(uint8_t packed[768], const int32_t p[256]) {
    for (int i = 0; i < MLDSA_RING_N; i++) {
        mldsa_ring_store24(packed + 3 * i, mldsa_ring_reduce(p[i]));
    }
}

void tkem_ref_mldsa_multiply24(int32_t p[256], const uint8_t packed[768]) {
    for (int i = 0; i < MLDSA_RING_N; i++) {
        p[i] = mldsa_ring_product(p[i], mldsa_ring_load24(packed + 3 * i));
    }
}
