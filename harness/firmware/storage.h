/* Words of flash that survive a reset. A board that has them defines these calls, and gives their
 * place in its linker script. */
#ifndef STORAGE_H
#define STORAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define STORAGE_WORDS 1024
#define STORAGE_ERASED UINT32_MAX

extern volatile uint32_t storage_words[STORAGE_WORDS];

/* Each returns when the flash has finished, and is false if that reports an error. */

/* It can only turn ones into zeros. */
bool storage_program(size_t index, uint32_t value);
bool storage_erase(void);

#endif
