/* The bit fields of FIPS 204, 7.1, one at a time. */
#ifndef TKEM_MLDSA_FIELDS_H
#define TKEM_MLDSA_FIELDS_H

#include "../../c/common/compiler.h"

/* Field i of a stream of fields with `bits` bits, at most 24. */
static inline int32_t mldsa_field(const uint8_t *data, unsigned i, unsigned bits) {
    unsigned first = i * bits / 8, skipped = i * bits % 8;
    uint32_t word = 0;
    for (unsigned n = 0; 8 * n < skipped + bits; n++) {
        word |= (uint32_t)data[first + n] << 8 * n;
    }
    return (int32_t)((word >> skipped) & ((UINT32_C(1) << bits) - 1));
}

typedef struct {
    uint8_t *out;
    uint32_t pending;
    unsigned count;
} mldsa_writer;

static inline void mldsa_write_to(mldsa_writer *writer, uint8_t *out) {
    writer->out = out;
    writer->pending = 0;
    writer->count = 0;
}

/* Appends the low bits of field. */
static inline void mldsa_write(mldsa_writer *writer, uint32_t field, unsigned bits) {
    writer->pending |= (field & ((UINT32_C(1) << bits) - 1)) << writer->count;
    for (writer->count += bits; writer->count >= 8; writer->count -= 8) {
        *writer->out++ = (uint8_t)writer->pending;
        writer->pending >>= 8;
    }
}

#endif
