MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 4M - 4K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 4M
}

/* For storage.h. It lies outside every section, so that loading a program leaves it alone. */
storage_words = ORIGIN(FLASH) + LENGTH(FLASH);
