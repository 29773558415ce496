/* The hashes of a key and of a message, in constant time. */
#include "../common/products.h"
#include "../sha2/sha2.h"
#include "ed25519.h"

static TKEM_NOINLINE void ed25519_start_hash(tkem_sha512_state *s, const uint8_t *first,
                                             const uint8_t *second) {
    tkem_sha2_start(s, &tkem_sha512_kind);
    tkem_sha2_absorb(s, &tkem_sha512_kind, first, 32);
    if (second != NULL) {
        tkem_sha2_absorb(s, &tkem_sha512_kind, second, 32);
    }
}

static TKEM_NOINLINE void ed25519_finish_hash(uint32_t r[16], tkem_sha512_state *s) {
    tkem_sha2_finish(s, &tkem_sha512_kind, NULL, 0);
    for (unsigned i = 0; i < 16; i++) {
        r[i] = __builtin_bswap32(s->state[i]); /* the digest is these words, big-endian */
    }
}

TKEM_NOINLINE void tkem_ed25519_hash(uint32_t r[16], const uint8_t *first, const uint8_t *second,
                                     const uint8_t *msg, size_t msg_len) {
    tkem_sha512_state s;
    ed25519_start_hash(&s, first, second);
    tkem_sha2_absorb(&s, &tkem_sha512_kind, msg, msg_len);
    ed25519_finish_hash(r, &s);
}

/* Horner's rule modulo 2^61 - 1, on numbers x[0] + 2^31 x[1]. The key's limbs have 29 and 28 bits,
 * which keeps `middle` below 2^61, and so the low limb within a word. */
static TKEM_NOINLINE void ed25519_add_to_fingerprint(ed25519_reading *reading, const uint8_t *bytes,
                                                     size_t len) {
    const uint32_t k0 = reading->key[0] >> 3, k1 = reading->key[1] >> 4;
    uint32_t x0 = reading->fingerprint[0], x1 = reading->fingerprint[1];
    for (const uint8_t *end = bytes + len; bytes < end; bytes += 4) {
        const uint64_t low = tkem_long_product(x0, k0) + tkem_long_product(x1, 2 * k1) +
                             ((const tkem_four_bytes *)bytes)->bits;
        const uint64_t middle =
            tkem_long_product(x0, k1) + tkem_long_product(x1, k0) + (uint32_t)(low >> 31);
        x0 = ((uint32_t)low & 0x7fffffff) + (uint32_t)(middle >> 30);
        x1 = (uint32_t)middle & 0x3fffffff;
    }
    reading->fingerprint[0] = x0;
    reading->fingerprint[1] = x1;
}

/* Each byte of the message is read once, into the hash's own block, where nobody can change it. */
TKEM_NOINLINE void tkem_ed25519_hash_reading(uint32_t r[16], const uint8_t *first,
                                             const uint8_t *second, ed25519_reading *reading) {
    tkem_sha512_state s;
    const uint8_t *next = reading->msg;
    size_t left = reading->msg_len, used = second != NULL ? 64 : 32;
    reading->fingerprint[0] = reading->fingerprint[1] = 0;
    ed25519_start_hash(&s, first, second);
    for (size_t taken; left > 0; next += taken, left -= taken, used = 0) {
        uint8_t *piece = s.block + used;
        taken = left < sizeof s.block - used ? left : sizeof s.block - used;
        ((tkem_four_bytes *)piece)[(taken - 1) >> 2].bits = 0; /* pads a last word that is short */
        tkem_copy_bytes(piece, next, taken);
        ed25519_add_to_fingerprint(reading, piece, taken);
        tkem_sha2_absorb(&s, &tkem_sha512_kind, piece, taken);
    }
    ed25519_finish_hash(r, &s);
}
