/* OQUAKE and CPaceOQUAKE (draft-vos-cfrg-pqpake-03): key exchange between two parties who share
 * only a password. EXPERIMENTAL: the draft is not a standard. A later one will get other names.
 *
 * A wrong password is no error: each side gets an unrelated key. So TKEM_OK says nothing about the
 * peer. Confirm the key before you trust it, and limit the attempts, since each is one guess.
 * docs/pake.md shows how.
 *
 * The errors are:
 *   TKEM_ERR_RNG         the random source failed
 *   TKEM_ERR_PUBLIC_KEY  CPaceOQUAKE's msg1 or msg2 has a wrong length field or a low-order point
 *   TKEM_ERR_SECRET_KEY  the state was wiped, was used before, or is of another kind
 *   TKEM_ERR_ARGUMENT    `in` is NULL, a context is longer than TKEM_PAKE_MAX_CONTEXT_BYTES, or
 *                        an output or the state overlaps another buffer
 * That a message has the right length is yours to check.
 *
 * A state is secret and its fields are private. It may be moved, but never use two copies of it.
 * The call that finishes wipes it, even on an error; tkem_wipe one that you abandon. */
#ifndef THUMBKEM_PAKE_H
#define THUMBKEM_PAKE_H

#include "thumbkem_hmac.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TKEM_PAKE_KEY_BYTES 32
#define TKEM_PAKE_TH_BYTES 32 /* th is the public hash of the context and the messages */
#define TKEM_PAKE_MAX_CONTEXT_BYTES 65535

/* The two sides get the same key only if all three strings agree. All lengths are public, that of
 * the password too. A pointer may be NULL where its length is 0. */
typedef struct TKEM_ALIGNED {
    const uint8_t *password;
    size_t password_len;
    const uint8_t *context; /* public: a session identifier and the names of the parties */
    size_t context_len;
    const uint8_t *secret_context; /* such as the key of an earlier exchange */
    size_t secret_context_len;
} tkem_pake_input;

#define TKEM_PAKE03_CONTEXT_BYTES(sid_len, client_len, server_len)                                 \
    (12 + (sid_len) + (client_len) + (server_len))

/* The draft's encoding of a context. Each part may be empty. Gives TKEM_ERR_ARGUMENT unless
 * context_len is what the macro above says, and at most TKEM_PAKE_MAX_CONTEXT_BYTES, and no part
 * lies inside context. */
TKEM_MUST_CHECK int tkem_pake03_encode_context(uint8_t *context, size_t context_len,
                                               const uint8_t *sid, size_t sid_len,
                                               const uint8_t *client, size_t client_len,
                                               const uint8_t *server, size_t server_len);

/* Private parts of the states below. */
typedef struct TKEM_ALIGNED {
    uint32_t tag;
    tkem_hmac_sha256_state session, transcript;
} tkem_oquake03_hashes;

typedef struct TKEM_ALIGNED {
    uint32_t tag;
    uint8_t scalar[32], point[32];
} tkem_cpace03_state;

/* ---- OQUAKE with ML-KEM-768: init, respond, finish ---- */

#define TKEM_OQUAKE03_768_MSG1_BYTES 1269
#define TKEM_OQUAKE03_768_MSG2_BYTES 1120

typedef struct TKEM_ALIGNED {
    tkem_oquake03_hashes hashes;
    uint8_t opaque[5824];
} tkem_oquake03_768_state;

/* The initiator's first step. Draws 204 bytes from rng, and 240 for ML-KEM-1024. */
TKEM_MUST_CHECK int tkem_oquake03_768_init(tkem_oquake03_768_state *state,
                                           uint8_t msg1[TKEM_OQUAKE03_768_MSG1_BYTES],
                                           const tkem_pake_input *in, tkem_rng *rng, void *ctx);
/* The responder's only step. Any bytes are a valid msg1. Draws 32 bytes from rng. */
TKEM_MUST_CHECK int tkem_oquake03_768_respond(uint8_t key[TKEM_PAKE_KEY_BYTES],
                                              uint8_t th[TKEM_PAKE_TH_BYTES],
                                              uint8_t msg2[TKEM_OQUAKE03_768_MSG2_BYTES],
                                              const uint8_t msg1[TKEM_OQUAKE03_768_MSG1_BYTES],
                                              const tkem_pake_input *in, tkem_rng *rng, void *ctx);
/* The initiator's last step, with the same `in` as its first. It always draws 32 bytes from rng,
 * which become the key if msg2 does not fit the password. */
TKEM_MUST_CHECK int tkem_oquake03_768_finish(uint8_t key[TKEM_PAKE_KEY_BYTES],
                                             uint8_t th[TKEM_PAKE_TH_BYTES],
                                             tkem_oquake03_768_state *state,
                                             const uint8_t msg2[TKEM_OQUAKE03_768_MSG2_BYTES],
                                             const tkem_pake_input *in, tkem_rng *rng, void *ctx);

/* ---- OQUAKE with ML-KEM-1024, which the draft prefers ---- */

#define TKEM_OQUAKE03_1024_MSG1_BYTES 1660
#define TKEM_OQUAKE03_1024_MSG2_BYTES 1600

typedef struct TKEM_ALIGNED {
    tkem_oquake03_hashes hashes;
    uint8_t opaque[9280];
} tkem_oquake03_1024_state;

TKEM_MUST_CHECK int tkem_oquake03_1024_init(tkem_oquake03_1024_state *state,
                                            uint8_t msg1[TKEM_OQUAKE03_1024_MSG1_BYTES],
                                            const tkem_pake_input *in, tkem_rng *rng, void *ctx);
TKEM_MUST_CHECK int tkem_oquake03_1024_respond(uint8_t key[TKEM_PAKE_KEY_BYTES],
                                               uint8_t th[TKEM_PAKE_TH_BYTES],
                                               uint8_t msg2[TKEM_OQUAKE03_1024_MSG2_BYTES],
                                               const uint8_t msg1[TKEM_OQUAKE03_1024_MSG1_BYTES],
                                               const tkem_pake_input *in, tkem_rng *rng, void *ctx);
TKEM_MUST_CHECK int tkem_oquake03_1024_finish(uint8_t key[TKEM_PAKE_KEY_BYTES],
                                              uint8_t th[TKEM_PAKE_TH_BYTES],
                                              tkem_oquake03_1024_state *state,
                                              const uint8_t msg2[TKEM_OQUAKE03_1024_MSG2_BYTES],
                                              const tkem_pake_input *in, tkem_rng *rng, void *ctx);

/* ---- CPaceOQUAKE with X25519 and ML-KEM-768: init, respond, client_finish, server_finish ---- */

#define TKEM_CPACEOQUAKE03_768_MSG1_BYTES 34
#define TKEM_CPACEOQUAKE03_768_MSG2_BYTES 1303
#define TKEM_CPACEOQUAKE03_768_MSG3_BYTES 1120

typedef struct TKEM_ALIGNED {
    tkem_cpace03_state cpace;
} tkem_cpaceoquake03_768_client;

typedef struct TKEM_ALIGNED {
    tkem_oquake03_768_state oquake;
    uint8_t cpace_key[64];
} tkem_cpaceoquake03_768_server;

/* The client's first step. Draws 32 bytes from rng. */
TKEM_MUST_CHECK int tkem_cpaceoquake03_768_init(tkem_cpaceoquake03_768_client *state,
                                                uint8_t msg1[TKEM_CPACEOQUAKE03_768_MSG1_BYTES],
                                                const tkem_pake_input *in, tkem_rng *rng,
                                                void *ctx);
/* The server's first step. Draws 32 bytes from rng, and then as OQUAKE's init does. */
TKEM_MUST_CHECK int
tkem_cpaceoquake03_768_respond(tkem_cpaceoquake03_768_server *state,
                               uint8_t msg2[TKEM_CPACEOQUAKE03_768_MSG2_BYTES],
                               const uint8_t msg1[TKEM_CPACEOQUAKE03_768_MSG1_BYTES],
                               const tkem_pake_input *in, tkem_rng *rng, void *ctx);
/* The client's last step, with the same `in` as its first. Draws 32 bytes from rng. */
TKEM_MUST_CHECK int tkem_cpaceoquake03_768_client_finish(
    uint8_t key[TKEM_PAKE_KEY_BYTES], uint8_t th[TKEM_PAKE_TH_BYTES],
    uint8_t msg3[TKEM_CPACEOQUAKE03_768_MSG3_BYTES], tkem_cpaceoquake03_768_client *state,
    const uint8_t msg2[TKEM_CPACEOQUAKE03_768_MSG2_BYTES], const tkem_pake_input *in, tkem_rng *rng,
    void *ctx);
/* The server's last step. It draws from rng as OQUAKE's finish does. */
TKEM_MUST_CHECK int tkem_cpaceoquake03_768_server_finish(
    uint8_t key[TKEM_PAKE_KEY_BYTES], uint8_t th[TKEM_PAKE_TH_BYTES],
    tkem_cpaceoquake03_768_server *state, const uint8_t msg3[TKEM_CPACEOQUAKE03_768_MSG3_BYTES],
    tkem_rng *rng, void *ctx);

/* ---- CPaceOQUAKE with X25519 and ML-KEM-1024, which the draft prefers ---- */

#define TKEM_CPACEOQUAKE03_1024_MSG1_BYTES 34
#define TKEM_CPACEOQUAKE03_1024_MSG2_BYTES 1694
#define TKEM_CPACEOQUAKE03_1024_MSG3_BYTES 1600

typedef struct TKEM_ALIGNED {
    tkem_cpace03_state cpace;
} tkem_cpaceoquake03_1024_client;

typedef struct TKEM_ALIGNED {
    tkem_oquake03_1024_state oquake;
    uint8_t cpace_key[64];
} tkem_cpaceoquake03_1024_server;

TKEM_MUST_CHECK int tkem_cpaceoquake03_1024_init(tkem_cpaceoquake03_1024_client *state,
                                                 uint8_t msg1[TKEM_CPACEOQUAKE03_1024_MSG1_BYTES],
                                                 const tkem_pake_input *in, tkem_rng *rng,
                                                 void *ctx);
TKEM_MUST_CHECK int
tkem_cpaceoquake03_1024_respond(tkem_cpaceoquake03_1024_server *state,
                                uint8_t msg2[TKEM_CPACEOQUAKE03_1024_MSG2_BYTES],
                                const uint8_t msg1[TKEM_CPACEOQUAKE03_1024_MSG1_BYTES],
                                const tkem_pake_input *in, tkem_rng *rng, void *ctx);
TKEM_MUST_CHECK int tkem_cpaceoquake03_1024_client_finish(
    uint8_t key[TKEM_PAKE_KEY_BYTES], uint8_t th[TKEM_PAKE_TH_BYTES],
    uint8_t msg3[TKEM_CPACEOQUAKE03_1024_MSG3_BYTES], tkem_cpaceoquake03_1024_client *state,
    const uint8_t msg2[TKEM_CPACEOQUAKE03_1024_MSG2_BYTES], const tkem_pake_input *in,
    tkem_rng *rng, void *ctx);
TKEM_MUST_CHECK int tkem_cpaceoquake03_1024_server_finish(
    uint8_t key[TKEM_PAKE_KEY_BYTES], uint8_t th[TKEM_PAKE_TH_BYTES],
    tkem_cpaceoquake03_1024_server *state, const uint8_t msg3[TKEM_CPACEOQUAKE03_1024_MSG3_BYTES],
    tkem_rng *rng, void *ctx);

#ifdef __cplusplus
}
#endif

#endif
