/* Twins of ML-DSA's samplers. */
#include "../../c/kernels/mldsa_sampling.h"
#include "mldsa_twins.h"

enum { MLDSA_BLOCK_CANDIDATES = 56 };

/* A lane is two words: its even bits, then its odd bits. */
static uint32_t mldsa_stream_byte(const uint32_t *lanes, size_t index) {
    const uint32_t *lane = lanes + index / 8 * 2;
    unsigned shift = index % 8 * 4;
    uint32_t bits = (lane[0] >> shift & 15) | (lane[1] >> shift & 15) << 8;
    bits = (bits | bits << 2) & 0x3333;
    bits = (bits | bits << 1) & 0x5555;
    return (bits | bits >> 7) & 0xff;
}

/* The loop of Algorithm 30, over one block. */
static size_t mldsa_accept_candidates(int32_t *out, size_t stride, const uint32_t lanes[42],
                                      size_t wanted) {
    size_t done = 0;
    for (size_t i = 0; i < MLDSA_BLOCK_CANDIDATES && done < wanted; i++) {
        uint32_t a = mldsa_stream_byte(lanes, 3 * i) | mldsa_stream_byte(lanes, 3 * i + 1) << 8 |
                     (mldsa_stream_byte(lanes, 3 * i + 2) & 0x7f) << 16;
        if (a < MLDSA_RING_Q) {
            out[stride * done++] = (int32_t)a;
        }
    }
    return done;
}

size_t tkem_ref_mldsa_sample_entry_4x4(int32_t *out, const uint32_t lanes[42], size_t wanted) {
    return mldsa_accept_candidates(out, 4 * 4, lanes, wanted);
}

size_t tkem_ref_mldsa_sample_entry_6x5(int32_t *out, const uint32_t lanes[42], size_t wanted) {
    return mldsa_accept_candidates(out, 6 * 5, lanes, wanted);
}

size_t tkem_ref_mldsa_sample_entry_8x7(int32_t *out, const uint32_t lanes[42], size_t wanted) {
    return mldsa_accept_candidates(out, 8 * 7, lanes, wanted);
}

size_t tkem_ref_mldsa_sample_multiply(int32_t *total, const int32_t *v, const uint32_t lanes[42],
                                      size_t wanted) {
    int32_t a[MLDSA_BLOCK_CANDIDATES];
    size_t done = mldsa_accept_candidates(a, 1, lanes, wanted);
    for (size_t i = 0; i < done; i++) {
        total[i] += mldsa_ring_product(a[i], v[i]);
    }
    return done;
}

size_t tkem_ref_mldsa_sample_multiply24(uint8_t *total, const int32_t *v, const uint32_t lanes[42],
                                        size_t wanted) {
    int32_t a[MLDSA_BLOCK_CANDIDATES];
    size_t done = mldsa_accept_candidates(a, 1, lanes, wanted);
    for (size_t i = 0; i < done; i++) {
        int32_t sum = mldsa_ring_load24(total + 3 * i) + mldsa_ring_product(a[i], v[i]);
        mldsa_ring_store24(total + 3 * i, mldsa_ring_reduce(sum));
    }
    return done;
}
