/* The checks of a step's arguments. */
#include "pake.h"

static TKEM_NOINLINE int pake_overlaps(const pake_buffer *outputs, unsigned count,
                                       const void *start, size_t len) {
    for (const pake_buffer *end = outputs + count; len > 0 && outputs != end; outputs++) {
        if (tkem_spans_meet(outputs->start, outputs->len, start, len)) {
            return 1;
        }
    }
    return 0;
}

int tkem_pake_check_step(const pake_buffer *outputs, unsigned count, const uint8_t *message,
                         size_t message_len, const tkem_pake_input *in) {
    if (in == NULL || (in->context_len | in->secret_context_len) > TKEM_PAKE_MAX_CONTEXT_BYTES) {
        return TKEM_ERR_ARGUMENT;
    }
    int overlaps = pake_overlaps(outputs, count, message, message_len) |
                   pake_overlaps(outputs, count, in, sizeof *in) |
                   pake_overlaps(outputs, count, in->password, in->password_len) |
                   pake_overlaps(outputs, count, in->context, in->context_len) |
                   pake_overlaps(outputs, count, in->secret_context, in->secret_context_len);
    while (--count > 0) {
        overlaps |= pake_overlaps(outputs, count, outputs[count].start, outputs[count].len);
    }
    return overlaps ? TKEM_ERR_ARGUMENT : TKEM_OK;
}
