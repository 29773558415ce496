/* The jump to an application, on any Cortex-M4. */
#ifndef HAND_OVER_H
#define HAND_OVER_H

#include <stdbool.h>
#include <stdint.h>

/* Whether a table at this address is aligned for every interrupt that this core has. */
bool vector_table_fits(uintptr_t table);

/* Starts the table's reset handler with the core as after reset, apart from VTOR. */
__attribute__((noreturn)) void hand_over(uintptr_t table);

#endif
