/* Reads a key and the levels of a signature (RFC 8554, 5.4.2 and 6.3). Every length follows from
 * the type codes of a key, and is compared with what is left before anything in it is read. */
#include "lms.h"

typedef struct {
    const uint8_t *next;
    size_t left;
} lms_reader;

/* The next len bytes, or NULL if there are fewer. */
static TKEM_NOINLINE const uint8_t *lms_take(lms_reader *reader, size_t len) {
    const uint8_t *taken = reader->next;
    if (reader->left < len) {
        return NULL;
    }
    reader->next += len;
    reader->left -= len;
    return taken;
}

/* The next number, or one that no field may hold. */
static TKEM_NOINLINE uint32_t lms_take_word(lms_reader *reader) {
    const uint8_t *word = lms_take(reader, 4);
    return word ? tkem_load_big_word(word) : UINT32_MAX;
}

/* Each hash has five codes of trees and four of one-time signatures for n = 32, and then as many
 * for n = 24. Both of a key's codes must have the same n (SP 800-208, section 4). */
static TKEM_NOINLINE bool lms_read_key(lms_tree *tree, lms_reader *reader,
                                       const tkem_lms_hash *hash) {
    static const uint16_t chains[8] = {
        TKEM_LMS_CHAINS(32, 1), TKEM_LMS_CHAINS(32, 2), TKEM_LMS_CHAINS(32, 4),
        TKEM_LMS_CHAINS(32, 8), TKEM_LMS_CHAINS(24, 1), TKEM_LMS_CHAINS(24, 2),
        TKEM_LMS_CHAINS(24, 4), TKEM_LMS_CHAINS(24, 8),
    };
    tree->key = lms_take(reader, LMS_KEY_ROOT);
    if (!tree->key) {
        return false;
    }
    const uint32_t ots = tkem_load_big_word(tree->key + LMS_KEY_OTS_TYPE) - hash->first_ots_type;
    const uint32_t is_short = ots >> 2;
    const uint32_t height = tkem_load_big_word(tree->key) - hash->first_tree_type - 5 * is_short;
    if (ots >= 8 || height >= 5) {
        return false;
    }
    tree->n = 32 - 8 * is_short;
    tree->h = 5 + 5 * height;
    tree->w = (size_t)1 << (ots & 3);
    tree->p = chains[ots];
    return lms_take(reader, tree->n) != NULL;
}

static TKEM_NOINLINE bool lms_read_signature(lms_tree *tree, lms_reader *reader) {
    tree->sig = reader->next;
    tree->q = lms_take_word(reader);
    return tree->q >> tree->h == 0 &&
           lms_take_word(reader) == tkem_load_big_word(tree->key + LMS_KEY_OTS_TYPE) &&
           lms_take(reader, tree->n * (1 + tree->p)) &&
           lms_take_word(reader) == tkem_load_big_word(tree->key) &&
           lms_take(reader, tree->n * tree->h);
}

static TKEM_NOINLINE size_t lms_start_digest(const lms_call *call, const lms_tree *tree,
                                             uint8_t *prefix) {
    const size_t len = tkem_lms_message_prefix(prefix, tree);
    call->hash->start(call->state);
    call->hash->absorb(call->state, prefix, len);
    return len;
}

static bool lms_signs_key(const lms_call *call, const lms_tree *tree, const lms_tree *below) {
    uint8_t text[LMS_PREFIX_BYTES];
    lms_start_digest(call, tree, text);
    call->hash->absorb(call->state, below->key, LMS_KEY_ROOT + below->n);
    call->hash->finish(call->state, text, tree->n);
    return tkem_lms_tree_signs(call, tree, text);
}

/* Reads the caller's key. Returns how many levels lie above the last, or too many if it is bad. */
static inline uint32_t lms_read_top(lms_tree *tree, lms_reader *key, const lms_call *call) {
    const uint32_t above = call->has_levels ? lms_take_word(key) - 1 : 0;
    return lms_read_key(tree, key, call->hash) && key->left == 0 ? above : TKEM_HSS_MAX_LEVELS;
}

int tkem_lms_check_key(const lms_call *call) {
    lms_reader key = {call->pk, call->pk_len};
    lms_tree top;
    return lms_read_top(&top, &key, call) < TKEM_HSS_MAX_LEVELS ? TKEM_OK : TKEM_ERR_PUBLIC_KEY;
}

/* Finds the tree that signs the message. If `verifies`, each tree above must sign the next key. */
static int lms_descend(lms_tree *tree, const lms_call *call, bool verifies) {
    lms_reader key = {call->pk, call->pk_len}, sig = {call->sig, call->sig_len};
    uint32_t above = lms_read_top(tree, &key, call);
    if (above >= TKEM_HSS_MAX_LEVELS || (call->has_levels && lms_take_word(&sig) != above)) {
        return TKEM_ERR_SIGNATURE;
    }
    for (; lms_read_signature(tree, &sig); above--) {
        if (above == 0) {
            return sig.left == 0 ? TKEM_OK : TKEM_ERR_SIGNATURE;
        }
        lms_tree below;
        key = sig;
        if (!lms_read_key(&below, &sig, call->hash) ||
            (verifies && !lms_signs_key(call, tree, &below)) ||
            !lms_read_key(tree, &key, call->hash)) {
            break;
        }
    }
    return TKEM_ERR_SIGNATURE;
}

int tkem_lms_begin(const lms_call *call, uint8_t prefix[LMS_PREFIX_BYTES]) {
    lms_tree bottom;
    const int status = lms_descend(&bottom, call, false);
    if (status == TKEM_OK) {
        prefix[LMS_PREFIX_BYTES - 1] = (uint8_t)lms_start_digest(call, &bottom, prefix);
    }
    return status;
}

int tkem_lms_end(const lms_call *call, const uint8_t prefix[LMS_PREFIX_BYTES]) {
    uint8_t digest[LMS_MOST_HASH_BYTES + 2], expected[LMS_PREFIX_BYTES];
    lms_tree bottom;
    call->hash->finish(call->state, digest, LMS_MOST_HASH_BYTES);
    const int status = lms_descend(&bottom, call, true);
    if (status != TKEM_OK) {
        return status;
    }
    /* The digest must have been begun for this very signature. */
    const size_t len = tkem_lms_message_prefix(expected, &bottom);
    const bool is_valid = len == prefix[LMS_PREFIX_BYTES - 1] &&
                          tkem_lms_equal(prefix, expected, len) &&
                          tkem_lms_tree_signs(call, &bottom, digest);
    return is_valid ? TKEM_OK : TKEM_ERR_SIGNATURE;
}
