/* Key generation and signing. Each tree is built once, from left to right, and what the signature
 * needs of it is copied out on the way. So every signature of a set takes the same hashes. */
#include "../common/checks.h"
#include "../common/stack.h"
#include "slhdsa.h"

#define SLHDSA_NO_LEAF UINT32_MAX

typedef struct {
    slhdsa_work work;
    const uint8_t *sk_seed;
    uint32_t chosen;  /* the leaf that signs */
    uint8_t *opening; /* where its FORS secret or its WOTS signature goes */
    uint8_t digits[SLHDSA_MOST_CHAINS];
} slhdsa_signer;

/* Makes a leaf, and leaves the type and key pair of its tree's inner nodes in the address. */
typedef void slhdsa_leaf_maker(slhdsa_signer *s, uint8_t *node, uint32_t leaf);

static void slhdsa_derive_secret(slhdsa_signer *s, uint8_t *node, uint32_t type) {
    s->work.type = type;
    slhdsa_copy(node, s->sk_seed, s->work.set->n);
    s->work.set->hashes->chain(&s->work, node, 1);
}

/* Algorithm 14, and the leaves of Algorithm 15. */
static void slhdsa_make_fors_leaf(slhdsa_signer *s, uint8_t *node, uint32_t leaf) {
    slhdsa_work *w = &s->work;
    w->chain_or_height = 0;
    w->index = leaf;
    slhdsa_derive_secret(s, node, SLHDSA_FORS_PRF);
    if (leaf == s->chosen) {
        slhdsa_copy(s->opening, node, w->set->n);
    }
    w->type = SLHDSA_FORS_TREE;
    w->set->hashes->chain(w, node, 1);
}

/* Algorithm 6, which passes through the signature of Algorithm 7. */
static void slhdsa_make_wots_leaf(slhdsa_signer *s, uint8_t *node, uint32_t leaf) {
    slhdsa_work *w = &s->work;
    const slhdsa_set *set = w->set;
    slhdsa_stream ends;
    w->key_pair = leaf;
    slhdsa_begin(w, &ends, SLHDSA_WOTS_PK);
    for (unsigned i = 0, chains = slhdsa_chains(set); i < chains; i++) {
        unsigned position = 0;
        w->chain_or_height = i;
        w->index = 0;
        slhdsa_derive_secret(s, node, SLHDSA_WOTS_PRF);
        w->type = SLHDSA_WOTS_HASH;
        if (leaf == s->chosen) {
            position = s->digits[i];
            slhdsa_walk(w, node, 0, position);
            slhdsa_copy(s->opening + i * set->n, node, set->n);
        }
        slhdsa_walk(w, node, position, SLHDSA_CHAIN_END);
        set->hashes->absorb(set, &ends, node, set->n);
    }
    set->hashes->finish(set, &ends, node);
    w->type = SLHDSA_TREE;
    w->key_pair = 0;
}

/* Algorithms 9 and 15 without recursion: the root over 2^height leaves from `first` on. It also
 * writes the chosen leaf's authentication path. */
static TKEM_NOINLINE void slhdsa_build_tree(slhdsa_signer *s, uint8_t *root, uint8_t *path,
                                            slhdsa_leaf_maker *make_leaf, uint32_t first,
                                            unsigned height) {
    slhdsa_work *w = &s->work;
    const size_t n = w->set->n;
    uint8_t left_children[SLHDSA_MOST_HEIGHT * SLHDSA_MOST_N];
    for (uint32_t leaf = first; leaf < first + (UINT32_C(1) << height); leaf++) {
        make_leaf(s, root, leaf);
        for (unsigned z = 0; z < height; z++) {
            const uint32_t index = leaf >> z;
            if ((index ^ 1) == s->chosen >> z) {
                slhdsa_copy(path + z * n, root, n);
            }
            if (!(index & 1)) {
                slhdsa_copy(left_children + z * n, root, n);
                break;
            }
            w->chain_or_height = z + 1;
            w->index = index >> 1;
            w->set->hashes->parent(w, root, left_children + z * n, root);
        }
    }
}

static void slhdsa_open_key(slhdsa_signer *s, const slhdsa_set *set, const uint8_t *sk) {
    s->work.set = set;
    s->sk_seed = sk;
    set->hashes->start(&s->work, sk + 2 * set->n);
}

/* Algorithms 21 and 18. pk may be its own place inside sk. */
static TKEM_NOINLINE int slhdsa_keygen_work(const slhdsa_set *set, uint8_t *pk, uint8_t *sk,
                                            tkem_rng *rng, void *ctx) {
    const size_t n = set->n;
    slhdsa_signer s;
    slhdsa_node root;
    const int status = pk != sk + 2 * n && tkem_overlap(pk, 2 * n, sk, 4 * n)
                           ? TKEM_ERR_ARGUMENT
                           : tkem_draw(sk, 3 * n, rng, ctx);
    if (status != TKEM_OK) {
        tkem_zero_bytes(pk, 2 * n);
        tkem_zero_bytes(sk, 4 * n);
        return status;
    }
    slhdsa_open_key(&s, set, sk);
    s.chosen = SLHDSA_NO_LEAF;
    s.work.layer = set->d - 1u;
    s.work.tree_high = s.work.tree_low = 0;
    set->hashes->locate(&s.work);
    slhdsa_build_tree(&s, root, NULL, slhdsa_make_wots_leaf, 0, set->height);
    slhdsa_copy(sk + 3 * n, root, n);
    slhdsa_copy(pk, sk + 2 * n, 2 * n);
    return TKEM_OK;
}

int tkem_slhdsa_keygen(const slhdsa_set *set, uint8_t *pk, uint8_t *sk, tkem_rng *rng, void *ctx) {
    int status;
    TKEM_RUN_WIPED(sizeof(slhdsa_signer), set->signing_frames,
                   status = slhdsa_keygen_work(set, pk, sk, rng, ctx));
    return status;
}

/* Algorithm 16, and the FORS key. Returns the end of the FORS signature. */
static TKEM_NOINLINE uint8_t *slhdsa_sign_fors(slhdsa_signer *s, uint8_t *node, uint8_t *sig,
                                               const uint8_t *digest) {
    const slhdsa_set *set = s->work.set;
    slhdsa_stream roots;
    slhdsa_begin(&s->work, &roots, SLHDSA_FORS_ROOTS);
    for (unsigned i = 0; i < set->k; i++, sig += (set->a + 1u) * set->n) {
        s->chosen = tkem_slhdsa_fors_leaf(set, digest, i);
        s->opening = sig;
        slhdsa_build_tree(s, node, sig + set->n, slhdsa_make_fors_leaf, i << set->a, set->a);
        set->hashes->absorb(set, &roots, node, set->n);
    }
    set->hashes->finish(set, &roots, node);
    return sig;
}

/* Algorithms 22, 19 and 12. sig is written only after the message has been read, and never read. */
static TKEM_NOINLINE int slhdsa_sign_work(const slhdsa_set *set, slhdsa_randomizer *randomizer,
                                          uint8_t *sig, const slhdsa_signing *call) {
    const size_t n = set->n;
    const uint8_t *root = call->sk + 3 * n;
    slhdsa_signer s;
    uint8_t digest[SLHDSA_DIGEST_ROOM];
    slhdsa_node node;
    if (call->message.context_len > SLHDSA_MOST_CONTEXT_BYTES ||
        tkem_overlap(sig, set->sig_bytes, call->sk, 4 * n)) {
        return TKEM_ERR_ARGUMENT;
    }
    if (tkem_is_blank(root, n)) {
        return TKEM_ERR_SECRET_KEY;
    }
    if (tkem_draw(digest, n, call->rng, call->ctx) != TKEM_OK) {
        return TKEM_ERR_RNG;
    }
    randomizer(set, node, call->sk + n, digest, &call->message);
    set->hashes->digest(set, digest, node, call->sk + 2 * n, &call->message);
    TKEM_DECLASSIFY("digest", digest, (size_t)set->m);
    slhdsa_copy(sig, node, n);

    slhdsa_open_key(&s, set, call->sk);
    tkem_slhdsa_find_key(&s.work, digest);
    uint8_t *next = slhdsa_sign_fors(&s, node, sig + n, digest);
    for (s.chosen = s.work.key_pair;; s.chosen = tkem_slhdsa_ascend(&s.work)) {
        TKEM_DECLASSIFY("root", node, n);
        if (s.work.layer == set->d) {
            break;
        }
        tkem_slhdsa_digits(set, s.digits, node);
        s.opening = next;
        next += slhdsa_chains(set) * n;
        slhdsa_build_tree(&s, node, next, slhdsa_make_wots_leaf, 0, set->height);
        next += set->height * n;
    }
    if (slhdsa_equal(node, root, n)) {
        return TKEM_OK;
    }
    /* Others may have seen it. It is an honest signature of this digest by these seeds. */
    TKEM_DECLASSIFY("withdrawn signature", sig, (size_t)set->sig_bytes);
    return TKEM_ERR_SECRET_KEY;
}

int tkem_slhdsa_sign(const slhdsa_set *set, slhdsa_randomizer *randomizer, uint8_t *sig,
                     const slhdsa_signing *call) {
    int status;
    TKEM_RUN_WIPED(sizeof(slhdsa_signer), set->signing_frames,
                   status = slhdsa_sign_work(set, randomizer, sig, call));
    if (status != TKEM_OK) {
        /* One call zeroes 16 KB at most. */
        const size_t quarter = set->sig_bytes >> 2;
        for (unsigned i = 0; i < 4; i++) {
            tkem_zero_bytes(sig + i * quarter, quarter);
        }
    }
    return status;
}
