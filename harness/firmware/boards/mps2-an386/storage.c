/* QEMU's MPS2 has RAM in place of flash. It keeps its content over a reset, until QEMU ends. */
#include "storage.h"

bool storage_program(size_t index, uint32_t value) {
    storage_words[index] &= value;
    return true;
}

bool storage_erase(void) {
    for (size_t i = 0; i < STORAGE_WORDS; i++) {
        storage_words[i] = STORAGE_ERASED;
    }
    return true;
}
