/* Sampling s1 and s2. Which nibbles are rejected says nothing about the others, so it is public. */
#include "../common/words.h"
#include "mldsa.h"

enum { MLDSA_BLOCK_WORDS = TKEM_SHAKE256_RATE / 4 };

/* Bit 3 of each nibble that Algorithm 15 rejects: 15 for eta = 2, and 9 to 15 for eta = 4. */
static uint32_t mldsa_rejected(uint32_t nibbles, unsigned eta) {
    uint32_t raised = (nibbles & 0x77777777) + (eta == 2 ? 0x11111111 : 0x77777777);
    return nibbles & raised & 0x88888888;
}

/* Packs accepted nibbles as sk has them, eta - s: the nibble itself, or modulo 5 for eta = 2. */
static void mldsa_pack_secret(uint8_t *out, const uint8_t *nibbles, unsigned eta) {
    for (const uint8_t *end = nibbles + MLDSA_N; nibbles < end; nibbles += 8) {
        uint32_t x = tkem_load_word(nibbles), y = tkem_load_word(nibbles + 4);
        if (eta == 2) {
            x -= 5 * ((13 * x >> 6) & 0x03030303);
            y -= 5 * ((13 * y >> 6) & 0x03030303);
            x = (x | x >> 5) & 0x003f003f;
            y = (y | y >> 5) & 0x003f003f;
            x = ((x | x >> 10) & 0xfff) | (y | y >> 10) << 12;
        } else {
            x = (x | x >> 4) & 0x00ff00ff;
            y = (y | y >> 4) & 0x00ff00ff;
            x = ((x | x >> 8) & 0xffff) | (y | y >> 8) << 16;
            out[3] = (uint8_t)(x >> 24);
        }
        out[0] = (uint8_t)x;
        out[1] = (uint8_t)(x >> 8);
        out[2] = (uint8_t)(x >> 16);
        out += eta == 2 ? 3 : 4;
    }
}

#define MLDSA_KEEP_NIBBLE(i)                                                                       \
    *next = (nibbles >> 4 * (i)) & 15;                                                             \
    next += (kept >> (4 * (i) + 3)) & 1

TKEM_NOINLINE void tkem_mldsa_sample_secret(uint8_t *out, mldsa_work *work,
                                            const mldsa_counted_seed *seed) {
    const unsigned eta = work->set->eta;
    uint32_t *rejected = (uint32_t *)work->room;
    uint8_t *block = (uint8_t *)(rejected + MLDSA_BLOCK_WORDS);
    uint8_t *accepted = block + TKEM_SHAKE256_RATE, *next = accepted;
    mldsa_hash h;

    tkem_mldsa_hash_start(&h, seed->bytes, sizeof seed->bytes);
    mldsa_pad(&h);
    while (next < accepted + MLDSA_N) {
        mldsa_squeeze(&h, block, TKEM_SHAKE256_RATE);
        for (unsigned i = 0; i < MLDSA_BLOCK_WORDS; i++) {
            rejected[i] = mldsa_rejected(tkem_load_word(block + 4 * i), eta);
        }
        TKEM_DECLASSIFY("rejected nibbles", rejected, TKEM_SHAKE256_RATE);
        for (unsigned i = 0; i < MLDSA_BLOCK_WORDS && next < accepted + MLDSA_N; i++) {
            uint32_t nibbles = tkem_load_word(block + 4 * i), kept = tkem_opaque(~rejected[i]);
            MLDSA_KEEP_NIBBLE(0);
            MLDSA_KEEP_NIBBLE(1);
            MLDSA_KEEP_NIBBLE(2);
            MLDSA_KEEP_NIBBLE(3);
            MLDSA_KEEP_NIBBLE(4);
            MLDSA_KEEP_NIBBLE(5);
            MLDSA_KEEP_NIBBLE(6);
            MLDSA_KEEP_NIBBLE(7);
        }
    }
    mldsa_pack_secret(out, accepted, eta);
}
