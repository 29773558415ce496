/* CPaceOQUAKE (section 7): CPace, and then OQUAKE in the other direction. The server's state is
 * that of OQUAKE and then CPace's key. */
#include "cpaceoquake.h"

/* msg1 is lv_encode(Ya), and msg2 starts with lv_encode(Yb) (appendix C.4). */
enum { CPACE_PREFIX_BYTES = 2, CPACE_FRAME_BYTES = CPACE_PREFIX_BYTES + CPACE_POINT_BYTES };

static void cpaceoquake_write_frame(uint8_t *message, const uint8_t *point) {
    message[0] = 0;
    message[1] = CPACE_POINT_BYTES;
    tkem_copy_blocks(message + CPACE_PREFIX_BYTES, point, CPACE_POINT_BYTES);
}

static int cpaceoquake_check_frame(const uint8_t *message) {
    return message[0] == 0 && message[1] == CPACE_POINT_BYTES ? TKEM_OK : TKEM_ERR_PUBLIC_KEY;
}

static size_t cpaceoquake_msg2_bytes(const pake_suite *suite) {
    return CPACE_FRAME_BYTES + oquake_msg1_bytes(suite);
}

static size_t cpaceoquake_server_bytes(const pake_suite *suite) {
    return oquake_state_bytes(suite) + CPACE_KEY_BYTES;
}

/* The complement keeps a client's state from passing for a server's. */
static uint32_t cpaceoquake_client_tag(const pake_suite *suite) {
    return ~pake_tag(suite);
}

/* OQUAKE's contexts are CPace's results. */
static void cpaceoquake_second_input(tkem_pake_input *second, const tkem_pake_input *in,
                                     const cpace_result *first) {
    second->password = in->password;
    second->password_len = in->password_len;
    second->context = first->th;
    second->context_len = sizeof first->th;
    second->secret_context = first->key;
    second->secret_context_len = sizeof first->key;
}

static TKEM_NOINLINE void cpaceoquake_combine(uint8_t *key, const pake_suite *suite,
                                              const uint8_t *cpace_key, const uint8_t *oquake_key,
                                              const uint8_t *th) {
    tkem_hmac_sha256_state hash;
    tkem_hkdf_reader prk;
    pake_start_extract(&hash, oquake_key, TKEM_PAKE_KEY_BYTES);
    tkem_pake_absorb_label(&hash.hash, suite, "CPaceOQUAKE");
    tkem_pake_absorb(&hash.hash, th, TKEM_PAKE_TH_BYTES);
    tkem_pake_absorb(&hash.hash, cpace_key, CPACE_KEY_BYTES);
    tkem_pake_extract(&prk, &hash.hash, hash.outer);
    tkem_pake_expand(key, NULL, TKEM_PAKE_KEY_BYTES, &prk, suite, "key");
}

/* Section 7.1. */
TKEM_NOINLINE int tkem_cpaceoquake_init(const pake_suite *suite, tkem_cpace03_state *state,
                                        uint8_t *msg1, const tkem_pake_input *in, tkem_rng *rng,
                                        void *ctx) {
    const pake_buffer outputs[] = {{state, sizeof *state}, {msg1, CPACE_FRAME_BYTES}};
    int status = PAKE_CHECK_STEP(outputs, NULL, 0, in);
    if (status == TKEM_OK) {
        status = tkem_draw(state->scalar, sizeof state->scalar, rng, ctx);
    }
    if (status != TKEM_OK) {
        tkem_zero_bytes((uint8_t *)state, sizeof *state);
        tkem_zero_bytes(msg1, CPACE_FRAME_BYTES);
        return status;
    }
    tkem_cpace_point(state->point, state->scalar, in);
    cpaceoquake_write_frame(msg1, state->point);
    state->tag = cpaceoquake_client_tag(suite);
    return TKEM_OK;
}

/* Section 7.2. Yb goes into msg2 only once nothing can fail. */
TKEM_NOINLINE int tkem_cpaceoquake_respond(const pake_suite *suite, void *state, uint8_t *msg2,
                                           const uint8_t *msg1, const tkem_pake_input *in,
                                           tkem_rng *rng, void *ctx, oquake_init_call *init) {
    uint8_t scalar[CPACE_SCALAR_BYTES], point_b[CPACE_POINT_BYTES];
    cpace_result first;
    tkem_pake_input second;
    const pake_buffer outputs[] = {{state, cpaceoquake_server_bytes(suite)},
                                   {msg2, cpaceoquake_msg2_bytes(suite)}};
    int status = PAKE_CHECK_STEP(outputs, msg1, CPACE_FRAME_BYTES, in);
    if (status == TKEM_OK) {
        status = cpaceoquake_check_frame(msg1);
    }
    if (status == TKEM_OK) {
        status = tkem_draw(scalar, sizeof scalar, rng, ctx);
    }
    if (status == TKEM_OK) {
        const uint8_t *point_a = msg1 + CPACE_PREFIX_BYTES;
        tkem_cpace_point(point_b, scalar, in);
        status = tkem_cpace_agree(&first, suite, in, scalar, point_a, point_a, point_b);
    }
    if (status == TKEM_OK) {
        cpaceoquake_second_input(&second, in, &first);
        status = init(suite, state, msg2 + CPACE_FRAME_BYTES, &second, rng, ctx);
    }
    if (status == TKEM_OK) {
        tkem_copy_blocks((uint8_t *)state + oquake_state_bytes(suite), first.key, CPACE_KEY_BYTES);
        cpaceoquake_write_frame(msg2, point_b);
    } else {
        tkem_zero_bytes(state, cpaceoquake_server_bytes(suite));
        tkem_zero_bytes(msg2, cpaceoquake_msg2_bytes(suite));
    }
    return status;
}

/* Section 7.3. */
TKEM_NOINLINE int tkem_cpaceoquake_client_finish(const pake_suite *suite, uint8_t *key, uint8_t *th,
                                                 uint8_t *msg3, tkem_cpace03_state *state,
                                                 const uint8_t *msg2, const tkem_pake_input *in,
                                                 tkem_rng *rng, void *ctx,
                                                 oquake_respond_call *respond) {
    uint8_t second_key[TKEM_PAKE_KEY_BYTES];
    cpace_result first;
    tkem_pake_input second;
    const pake_buffer outputs[] = {{key, TKEM_PAKE_KEY_BYTES},
                                   {th, TKEM_PAKE_TH_BYTES},
                                   {msg3, oquake_msg2_bytes(suite)},
                                   {state, sizeof *state}};
    int status = state->tag == cpaceoquake_client_tag(suite)
                     ? PAKE_CHECK_STEP(outputs, msg2, cpaceoquake_msg2_bytes(suite), in)
                     : TKEM_ERR_SECRET_KEY;
    if (status == TKEM_OK) {
        status = cpaceoquake_check_frame(msg2);
    }
    if (status == TKEM_OK) {
        const uint8_t *point_b = msg2 + CPACE_PREFIX_BYTES;
        status = tkem_cpace_agree(&first, suite, in, state->scalar, point_b, state->point, point_b);
    }
    if (status == TKEM_OK) {
        cpaceoquake_second_input(&second, in, &first);
        status = respond(suite, second_key, th, msg3, msg2 + CPACE_FRAME_BYTES, &second, rng, ctx);
    }
    if (status == TKEM_OK) {
        cpaceoquake_combine(key, suite, first.key, second_key, th);
    } else {
        pake_zero_results(key, th);
        tkem_zero_bytes(msg3, oquake_msg2_bytes(suite));
    }
    tkem_zero_bytes((uint8_t *)state, sizeof *state);
    return status;
}

/* Section 7.4. The state has absorbed all of the input, so OQUAKE's last step gets an empty one. */
TKEM_NOINLINE int tkem_cpaceoquake_server_finish(const pake_suite *suite, uint8_t *key, uint8_t *th,
                                                 void *state, const uint8_t *msg3, tkem_rng *rng,
                                                 void *ctx, oquake_finish_call *finish) {
    static const tkem_pake_input empty = {NULL, 0, NULL, 0, NULL, 0};
    uint8_t second_key[TKEM_PAKE_KEY_BYTES],
        *first_key = (uint8_t *)state + oquake_state_bytes(suite);
    const pake_buffer outputs[] = {{key, TKEM_PAKE_KEY_BYTES},
                                   {th, TKEM_PAKE_TH_BYTES},
                                   {state, cpaceoquake_server_bytes(suite)}};
    int status = PAKE_CHECK_STEP(outputs, msg3, oquake_msg2_bytes(suite), &empty);
    if (status == TKEM_OK) {
        status = finish(suite, second_key, th, state, msg3, &empty, rng, ctx);
    }
    if (status == TKEM_OK) {
        cpaceoquake_combine(key, suite, first_key, second_key, th);
    } else {
        pake_zero_results(key, th);
        tkem_zero_bytes(state, oquake_state_bytes(suite));
    }
    tkem_zero_bytes(first_key, CPACE_KEY_BYTES);
    return status;
}
