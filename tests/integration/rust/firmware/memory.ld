/* QEMU loads every section in place, so there is nothing to copy at reset. */
SECTIONS
{
    .text 0x00000000 : { LONG(0x20100000) KEEP(*(.vectors)) *(.text*) }
    .rodata : { *(.rodata*) }
    .data 0x20000000 : { *(.data*) *(.bss*) }
    .hot 0x20020000 : { *(.ramfunc*) }
    /DISCARD/ : { *(.ARM.exidx*) *(.ARM.extab*) }
}
ENTRY(reset)
