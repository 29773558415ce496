#include "checks.h"
#include "secrets.h"
#include "words.h"

int tkem_overlap(const void *a, size_t a_len, const void *b, size_t b_len) {
    return a_len > 0 && b_len > 0 && tkem_spans_meet(a, a_len, b, b_len);
}

int tkem_is_blank(const uint8_t *bytes, size_t len) {
    const uint8_t fill = (uint8_t)(0 - (bytes[0] & 1));
    while (len > 0 && *bytes++ == fill) {
        len--;
    }
    return len == 0;
}

uint32_t tkem_word_changes(const uint8_t *bytes, size_t len) {
    const tkem_four_bytes *word = (const tkem_four_bytes *)bytes, *end = word + (len >> 2);
    const uint32_t first = word->bits;
    uint32_t changes = 0;
    while (++word != end) {
        changes |= word->bits ^ first;
    }
    return changes;
}

uint32_t tkem_unlike_blank(const uint8_t *bytes, size_t len) {
    const uint32_t changes = tkem_word_changes(bytes, len);
    const uint32_t first = ((const tkem_four_bytes *)bytes)->bits;
    return changes | (first ^ (first >> 1 | first << 31));
}

/* In line, it could leave the key in a register that its caller keeps through a deeper call. */
TKEM_NOINLINE int tkem_is_blank_secret(const uint8_t *key, size_t len) {
    uint8_t is_blank = (uint8_t)tkem_is_zero(tkem_unlike_blank(key, len));
    TKEM_DECLASSIFY("whether the key is blank", &is_blank, 1);
    return is_blank;
}
