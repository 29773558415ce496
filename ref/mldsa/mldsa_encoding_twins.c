#include "../../c/kernels/mldsa_encoding.h"
#include "mldsa_fields.h"

/* Algorithm 19. */
static void mldsa_bit_unpack(int32_t p[256], const uint8_t *data, unsigned bits, int32_t top) {
    for (unsigned i = 0; i < 256; i++) {
        p[i] = top - mldsa_field(data, i, bits);
    }
}

static void mldsa_unpack_pair(int32_t p[256], const uint8_t *data, unsigned bits, int32_t eta) {
    for (unsigned i = 0; i < 256; i++) {
        p[i] = eta - mldsa_field(data, i, bits) + 1024 * (eta - mldsa_field(data, 256 + i, bits));
    }
}

void tkem_ref_mldsa_unpack_t1(int32_t p[256], const uint8_t data[320]) {
    for (unsigned i = 0; i < 256; i++) {
        p[i] = mldsa_field(data, i, 10);
    }
}

void tkem_ref_mldsa_unpack_t0(int32_t p[256], const uint8_t data[416]) {
    mldsa_bit_unpack(p, data, 13, 1 << 12);
}

void tkem_ref_mldsa_unpack_s_2(int32_t p[256], const uint8_t data[96]) {
    mldsa_bit_unpack(p, data, 3, 2);
}

void tkem_ref_mldsa_unpack_s_4(int32_t p[256], const uint8_t data[128]) {
    mldsa_bit_unpack(p, data, 4, 4);
}

void tkem_ref_mldsa_unpack_z_18(int32_t p[256], const uint8_t data[576]) {
    mldsa_bit_unpack(p, data, 18, INT32_C(1) << 17);
}

void tkem_ref_mldsa_unpack_z_20(int32_t p[256], const uint8_t data[640]) {
    mldsa_bit_unpack(p, data, 20, INT32_C(1) << 19);
}

void tkem_ref_mldsa_unpack_pair_2(int32_t p[256], const uint8_t data[192]) {
    mldsa_unpack_pair(p, data, 3, 2);
}

void tkem_ref_mldsa_unpack_pair_4(int32_t p[256], const uint8_t data[256]) {
    mldsa_unpack_pair(p, data, 4, 4);
}
