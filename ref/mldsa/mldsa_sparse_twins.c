#include "../../c/common/compiler.h"
#include "../../c/kernels/mldsa_sparse.h"

void tkem_ref_mldsa_multiply_sparse(int32_t p[256], const uint8_t *positions, size_t plus,
                                    size_t tau) {
    int16_t factor[256];
    for (unsigned n = 0; n < 256; n++) {
        factor[n] = (int16_t)p[n];
    }
    for (unsigned n = 0; n < 256; n++) {
        int32_t sum = 0;
        for (size_t term = 0; term < tau; term++) {
            int32_t x = factor[(n - positions[term]) % 256];
            sum += (term < plus) == (n >= positions[term]) ? x : -x;
        }
        p[n] = sum;
    }
}
