/* What the bootloader needs of a part. Offsets and lengths are in bytes, and multiples of 4. */
#ifndef PORT_H
#define PORT_H

#include <stdbool.h>
#include <stdint.h>

uint32_t slot_bytes(void);
void slot_read(void *words, uint32_t offset, uint32_t len);
/* The address at which the processor sees a byte of the slot. */
uintptr_t slot_address(uint32_t offset);

/* The oldest version that may start. It survives a reset, and never falls. */
uint32_t oldest_version(void);
bool raise_oldest_version(uint32_t version);

/* Puts the part back as it was after reset, and starts the vector table at this offset. */
__attribute__((noreturn)) void start_application(uint32_t offset);

#endif
