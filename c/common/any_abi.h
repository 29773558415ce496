/* Starts each file of the prebuilt library. No call passes a wchar_t or an enum, so the objects
 * claim no size for either, and link without a warning under -fshort-wchar or -fno-short-enums. */
#ifndef __ASSEMBLER__
__asm__(".eabi_attribute Tag_ABI_PCS_wchar_t, 0\n"
        ".eabi_attribute Tag_ABI_enum_size, 0");
#endif
