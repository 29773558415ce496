/* The last sector of the STM32F407's flash, through the flash interface of RM0090. */
#include "storage.h"

#include "board.h"

#define FLASH_ACR REGISTER(0x40023C00)
#define FLASH_KEYR REGISTER(0x40023C04)
#define FLASH_SR REGISTER(0x40023C0C)
#define FLASH_CR REGISTER(0x40023C10)

#define FIRST_KEY 0x45670123u
#define SECOND_KEY 0xCDEF89ABu
#define LOCK 0x80000000u

enum { DATA_CACHE = 1 << 10, DATA_CACHE_RESET = 1 << 12 };
enum { ERRORS = 1 << 1 | 0xF << 4, BUSY = 1 << 16 };
/* Whole words need a supply of 2.7 V or more; the board has 3 V. */
enum { PROGRAM = 1, ERASE = 1 << 1, SECTOR_11 = 11 << 3, BY_WORDS = 2 << 8, START = 1 << 16 };
/* An erase takes seconds, which is longer than one wait_for. */
enum { MOST_WAITS = 200 };

static bool becomes_idle(void) {
    for (int waits = 0; waits < MOST_WAITS; waits++) {
        if (wait_for(&FLASH_SR, BUSY, 0)) {
            return true;
        }
    }
    return false;
}

static bool begin(uint32_t operation) {
    if (!becomes_idle()) {
        return false;
    }
    if (FLASH_CR & LOCK) {
        FLASH_KEYR = FIRST_KEY;
        FLASH_KEYR = SECOND_KEY;
    }
    FLASH_SR = ERRORS; /* a 1 clears them */
    FLASH_CR = operation | BY_WORDS;
    return !(FLASH_CR & LOCK);
}

/* So that the next read comes from the flash itself. The cache can be reset only while it is off.
 */
static void empty_data_cache(void) {
    const uint32_t access = FLASH_ACR, uncached = access & ~(uint32_t)DATA_CACHE;
    FLASH_ACR = uncached;
    FLASH_ACR = uncached | DATA_CACHE_RESET;
    FLASH_ACR = uncached;
    FLASH_ACR = access;
}

static bool finish(void) {
    __asm__ volatile("dsb" ::: "memory"); /* the write must arrive before BUSY is read */
    if (!becomes_idle()) {
        return false;
    }
    FLASH_CR = LOCK;
    empty_data_cache();
    return !(FLASH_SR & ERRORS);
}

bool storage_program(size_t index, uint32_t value) {
    if (!begin(PROGRAM)) {
        return false;
    }
    storage_words[index] = value;
    return finish();
}

bool storage_erase(void) {
    if (!begin(ERASE | SECTOR_11)) {
        return false;
    }
    FLASH_CR |= START;
    return finish();
}
