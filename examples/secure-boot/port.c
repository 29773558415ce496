/* The port for QEMU's MPS2, whose "flash" takes plain stores. The addresses are in memory.ld. */
#include "port.h"

#include "board.h"
#include "hand_over.h"

#define UART_DATA REGISTER(0x40004000)
#define UART_STATE REGISTER(0x40004004)
#define UART_CTRL REGISTER(0x40004008)
#define UART_BAUDDIV REGISTER(0x40004010)
#define ERASED UINT32_MAX

extern const volatile uint32_t slot_start[], slot_end[];
extern volatile uint32_t versions_start[], versions_end[];

uint32_t slot_bytes(void) {
    return (uintptr_t)slot_end - (uintptr_t)slot_start;
}

void slot_read(void *words, uint32_t offset, uint32_t len) {
    const volatile uint32_t *from = slot_start + offset / 4;
    for (uint32_t *to = words, *end = to + len / 4; to != end; to++) {
        *to = *from++;
    }
}

uintptr_t slot_address(uint32_t offset) {
    return (uintptr_t)slot_start + offset;
}

/* The versions form a log that is never erased. Each is stored inverted, so an erased word reads as
 * 0, and one whose writing was cut short as no more than was meant. */
uint32_t oldest_version(void) {
    uint32_t highest = 0;
    for (volatile uint32_t *entry = versions_start; entry != versions_end; entry++) {
        const uint32_t version = ~*entry;
        highest = version > highest ? version : highest;
    }
    return highest;
}

bool raise_oldest_version(uint32_t version) {
    if (version <= oldest_version()) {
        return true;
    }
    for (volatile uint32_t *entry = versions_start; entry != versions_end; entry++) {
        if (*entry == ERASED) {
            *entry = ~version; /* a real part programs the word through its flash controller */
            return *entry == ~version;
        }
    }
    return false;
}

/* Undoes the board's set-up. On a real part that includes its clocks, pins and wait states. */
static void reset_peripherals(void) {
    enum { TX_FULL = 1, OVERRUNS = 3 << 2 };
    wait_for(&UART_STATE, TX_FULL, 0);
    UART_CTRL = 0;
    UART_BAUDDIV = 0;
    (void)UART_DATA;       /* drops a byte that has arrived */
    UART_STATE = OVERRUNS; /* a 1 clears them */
}

void start_application(uint32_t offset) {
    /* A real part write-protects the bootloader and the versions here, until the next reset. */
    reset_peripherals();
    hand_over(slot_address(offset));
}
