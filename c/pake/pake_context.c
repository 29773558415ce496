/* EncodePublicContext (appendix C.1). */
#include "pake.h"

/* Returns where the next part goes. */
static uint8_t *pake_put_part(uint8_t *out, const uint8_t *part, size_t len) {
    tkem_store_big_word(out, (uint32_t)len);
    tkem_copy_bytes(out + 4, part, len);
    return out + 4 + len;
}

int tkem_pake03_encode_context(uint8_t *context, size_t context_len, const uint8_t *sid,
                               size_t sid_len, const uint8_t *client, size_t client_len,
                               const uint8_t *server, size_t server_len) {
    /* Bounding each length first keeps their sum from wrapping. */
    if ((context_len | sid_len | client_len | server_len) > TKEM_PAKE_MAX_CONTEXT_BYTES ||
        context_len != TKEM_PAKE03_CONTEXT_BYTES(sid_len, client_len, server_len) ||
        tkem_overlap(context, context_len, sid, sid_len) ||
        tkem_overlap(context, context_len, client, client_len) ||
        tkem_overlap(context, context_len, server, server_len)) {
        tkem_zero_refused(context, context_len, TKEM_PAKE_MAX_CONTEXT_BYTES);
        return TKEM_ERR_ARGUMENT;
    }
    context = pake_put_part(context, sid, sid_len);
    context = pake_put_part(context, client, client_len);
    (void)pake_put_part(context, server, server_len);
    return TKEM_OK;
}
