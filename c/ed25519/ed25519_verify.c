/* Verification (RFC 8032, 5.1.7) with scalars of half the size: docs/internals/ed25519.md. */
#include "../common/stack.h"
#include "ed25519.h"

/* The group has 8L points. A denominator t is odd and below L, so multiplying [S]B = R + [k]A by it
 * gives an equation that holds for exactly the same points. Leaves tS modulo L in s, and returns
 * whether S is below L. */
static TKEM_NOINLINE int ed25519_shorten(uint32_t s[16], ed25519_fraction *f, const uint8_t sig[64],
                                         const uint8_t *msg, size_t msg_len, const uint8_t pk[32]) {
    uint32_t given[8];
    tkem_ed25519_load(given, sig + 32, 8);
    if (!ed25519_is_below(given, tkem_ed25519_order)) {
        return 0;
    }
    tkem_ed25519_hash(s, sig, pk, msg, msg_len);
    tkem_ed25519_reduce(s);
    tkem_ed25519_fraction(f, s);
    tkem_zero_bytes((uint8_t *)s, 32);
    tkem_ed25519_add_product(s, given, f->denominator, 4);
    tkem_ed25519_reduce(s);
    return 1;
}

static TKEM_NOINLINE int ed25519_verify_work(const uint8_t *sig, size_t sig_len, const uint8_t *msg,
                                             size_t msg_len, const uint8_t pk[32]) {
    uint32_t s[16];
    ed25519_fraction f;
    const int is_valid = sig_len == TKEM_ED25519_SIG_BYTES &&
                         ed25519_shorten(s, &f, sig, msg, msg_len, pk) &&
                         tkem_ed25519_sum_holds(s, &f, sig, pk);
    return is_valid ? TKEM_OK : TKEM_ERR_SIGNATURE;
}

int tkem_ed25519_verify(const uint8_t *sig, size_t sig_len, const uint8_t *msg, size_t msg_len,
                        const uint8_t pk[32]) {
    TKEM_PROBE_STACK(0, TKEM_FRAMES_ED25519_VERIFY);
    return ed25519_verify_work(sig, sig_len, msg, msg_len, pk);
}
