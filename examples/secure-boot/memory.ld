/* The part's memory, for the bootloader and the application alike. */
interrupts = 32;

/* A vector table lies on a multiple of its size, rounded up to a power of two. 512 bytes hold 112
 * interrupts. For more, the slot starts 512 bytes into its sector, so that the header ends on a
 * multiple of 1,024. */
slot_gap = interrupts > 112 ? 512 : 0;
ASSERT(interrupts <= 240, "a Cortex-M4 has at most 240 interrupts")

MEMORY
{
    BOOT (rx) : ORIGIN = 0x00000000, LENGTH = 252K
    VERSIONS (r) : ORIGIN = 0x0003f000, LENGTH = 4K
    HEADER (r) : ORIGIN = 0x00040000 + slot_gap, LENGTH = 512
    APPLICATION (rx) : ORIGIN = 0x00040200 + slot_gap, LENGTH = 512K - 512 - slot_gap
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 96K
}

ASSERT(ORIGIN(APPLICATION) % (interrupts > 112 ? 1024 : 512) == 0,
       "APPLICATION is not aligned for a vector table with so many interrupts")

versions_start = ORIGIN(VERSIONS);
versions_end = ORIGIN(VERSIONS) + LENGTH(VERSIONS);
slot_start = ORIGIN(HEADER);
slot_end = ORIGIN(APPLICATION) + LENGTH(APPLICATION);
