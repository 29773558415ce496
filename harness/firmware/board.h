/* What each folder in boards/ defines, along with the "Board" part of hal.h. No function may wait
 * without a bound. */
#ifndef BOARD_H
#define BOARD_H

#include "hal.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))

/* Some tenths of a second at 24 MHz, and some hundredths at 168. */
#define MOST_POLLS 1000000

static inline bool wait_for(const volatile uint32_t *status, uint32_t mask, uint32_t wanted) {
    for (uint32_t polls = 0; polls < MOST_POLLS; polls++) {
        if ((*status & mask) == wanted) {
            return true;
        }
    }
    return false;
}

void board_init(void);
void board_send(uint8_t byte);
/* Takes the received byte if there is one. Never waits. */
bool board_poll(uint8_t *byte);
__attribute__((noreturn)) void board_halt(bool failed);

#endif
