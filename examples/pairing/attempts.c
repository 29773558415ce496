/* An attempt programs an erased word to SPENT, and the right PIN programs those words to 0.
 *
 * Any other value counts for nothing. A cut write can leave one, but that attempt was never
 * answered. So can a cut erase, but the flash is erased only while it holds no attempt. */
#include "attempts.h"

#include "storage.h"

#define SPENT 0x5a3cc3a5u

/* With fewer erased words, the next round of attempts starts with an erase. Cut writes use words
 * too, so a round may take more than ATTEMPTS. */
enum { RESERVE = 64 };

static size_t count_of(uint32_t value) {
    size_t count = 0;
    for (size_t i = 0; i < STORAGE_WORDS; i++) {
        count += storage_words[i] == value;
    }
    return count;
}

static bool change_first(uint32_t from, uint32_t to) {
    for (size_t i = 0; i < STORAGE_WORDS; i++) {
        if (storage_words[i] == from) {
            return storage_program(i, to) && storage_words[i] == to;
        }
    }
    return false;
}

unsigned attempts_left(void) {
    const size_t spent = count_of(SPENT);
    return spent < ATTEMPTS ? ATTEMPTS - spent : 0;
}

bool attempts_spend(void) {
    const unsigned left = attempts_left();
    if (left == ATTEMPTS && count_of(STORAGE_ERASED) < RESERVE && !storage_erase()) {
        return false;
    }
    return left > 0 && change_first(STORAGE_ERASED, SPENT);
}

bool attempts_forgive(void) {
    while (count_of(SPENT) > 0) {
        if (!change_first(SPENT, 0)) {
            return false;
        }
    }
    return true;
}
