/* SRAM1 alone, so that timing does not depend on which bank a buffer falls in. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 1M - 128K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 112K
}

/* For storage.h: sector 11, which flashing a program leaves alone. */
storage_words = ORIGIN(FLASH) + LENGTH(FLASH);
