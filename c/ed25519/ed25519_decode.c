/* Decodes a public point, and applies the policy that holds for both A and R. */
#include "../common/stack.h"
#include "backend.h"
#include "ed25519.h"

/* Whether y is below p, and is not that of a point of small order. */
static int ed25519_admits(const uint8_t bytes[32]) {
    static const uint32_t p[8] = {~18u, ~0u, ~0u, ~0u, ~0u, ~0u, ~0u, 0x7fffffff};
    uint32_t y[8];
    tkem_ed25519_load(y, bytes, 8);
    y[7] &= UINT32_C(0x7fffffff);
    for (size_t at = 0; at < sizeof tkem_ed25519_small_order / 4; at += 8) {
        unsigned same = 0;
        while (same < 8 && y[same] == tkem_ed25519_small_order[at + same]) {
            same++;
        }
        if (same == 8) {
            return 0;
        }
    }
    return ed25519_is_below(y, p);
}

/* RFC 8032, 5.1.3. x^2 = u/v, and u (uv)^((p - 5)/8) is a root of that or of its negative. */
int tkem_ed25519_decode(tkem_field x, tkem_field y, const uint8_t bytes[32]) {
    tkem_field u, v, t;
    if (!ed25519_admits(bytes)) {
        return 0;
    }
    tkem_field_set(t, 1);
    tkem_field_from_bytes(y, bytes);
    tkem_field_sqr(u, y);
    tkem_field_mul(v, u, tkem_ed25519_d);
    tkem_field_sub(u, u, t);
    tkem_field_add(v, v, t);
    tkem_field_mul(x, u, v);
    tkem_field_root_power(x, x);
    tkem_field_mul(x, x, u);

    tkem_field_sqr(t, x);
    tkem_field_mul(v, v, t);
    tkem_field_sub(t, v, u);
    if (!tkem_field_is_zero(t)) {
        tkem_field_add(t, v, u);
        if (!tkem_field_is_zero(t)) {
            return 0;
        }
        tkem_field_mul(x, x, tkem_ed25519_root_of_minus_one);
    }
    tkem_field_to_words((uint32_t *)u, x);
    if ((u[0] & 1) != bytes[31] >> 7) {
        tkem_field_sub(x, t, x); /* t is 0 */
    }
    return 1;
}

static TKEM_NOINLINE int ed25519_check_pk_work(const uint8_t pk[32]) {
    tkem_field x, y;
    return tkem_ed25519_decode(x, y, pk) ? TKEM_OK : TKEM_ERR_PUBLIC_KEY;
}

int tkem_ed25519_check_pk(const uint8_t pk[32]) {
    TKEM_PROBE_STACK(2 * sizeof(tkem_field), TKEM_FRAMES_ED25519_CHECK_PK);
    return ed25519_check_pk_work(pk);
}
