/* QEMU loads every section in place, so there is nothing to copy at reset. */
SECTIONS
{
    .text 0 : { LONG(0x20020000) KEEP(*(.vectors)) *(.text*) *(.rodata*) }
    .data 0x20000000 : { *(.data*) *(.bss*) }
    /DISCARD/ : { *(.ARM.exidx*) }
}
