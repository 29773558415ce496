/* The library with no start-up code, for the emulator to call into. */
SECTIONS
{
    . = 0x08000000;
    .text : { *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    /* RAM_SECTION, whatever its name, at the address of an STM32L4's SRAM2. */
    .ramfunc 0x10000000 : { INPUT_SECTION_FLAGS(SHF_EXECINSTR) *(*) }
    .data : { *(.data .data.* .bss .bss.* COMMON) }
    ASSERT(SIZEOF(.data) == 0, "the library must have no mutable globals")
    /DISCARD/ : { *(.ARM.exidx*) }
}
