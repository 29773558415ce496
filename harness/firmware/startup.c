/* From reset to main, and the report of a fault. */
#include "core.h"

enum { STACKED_LR = 5, STACKED_PC = 6 };

static void print_word(const char *label, uint32_t word) {
    hal_print(label);
    for (int shift = 24; shift >= 0; shift -= 8) {
        uint8_t byte = (uint8_t)(word >> shift);
        hal_print_hex(&byte, 1);
    }
}

/* Only assembly refers to it, which link-time optimization does not see. */
__attribute__((used)) void report_fault(const uint32_t *frame) {
    hal_print("\nFAIL: HardFault");
    if ((uintptr_t)frame < (uintptr_t)stack_bottom) {
        hal_print(", stack overflow");
    } else if ((uintptr_t)frame < (uintptr_t)stack_top) {
        print_word(" at pc 0x", frame[STACKED_PC]);
        print_word(", lr 0x", frame[STACKED_LR]);
    }
    print_word(", CFSR 0x", SCB_CFSR);
    hal_print("\n");
    board_halt(true);
}

/* volatile keeps the loops here and below from becoming calls to a C library. */
static void copy_words(volatile uint32_t *to, const uint32_t *end, const uint32_t *from) {
    while (to != end) {
        *to++ = *from++;
    }
}

/* Apart from reset_handler, so that nothing here touches the FPU before it is on. */
__attribute__((noinline)) static void start(void) {
    copy_words(ramfunc_start, ramfunc_end, ramfunc_load);
    copy_words(data_start, data_end, data_load);
    for (volatile uint32_t *to = bss_start; to != bss_end; to++) {
        *to = 0;
    }
    __asm__ volatile("dsb\n\tisb" ::: "memory"); /* some of what was copied is code */
    board_init();
    timers_init();
    hal_exit(main());
}

__attribute__((used)) void reset_handler(void) {
    /* The FPU stays off in a soft-float build, so that any use of it faults. */
#if defined(__ARM_FP) || defined(BOARD_NEEDS_FPU)
    SCB_CPACR |= 0xFu << 20;
    __asm__ volatile("dsb\n\tisb" ::: "memory");
#endif
    start();
}
