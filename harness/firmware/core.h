/* The Cortex-M4's own registers, and what the start-up code needs of the rest of the HAL. */
#ifndef CORE_H
#define CORE_H

#include "board.h"

#define SYST_CSR REGISTER(0xE000E010)
#define SYST_RVR REGISTER(0xE000E014)
#define SYST_CVR REGISTER(0xE000E018)
#define SCB_CFSR REGISTER(0xE000ED28)
#define SCB_CPACR REGISTER(0xE000ED88)
#define DEMCR REGISTER(0xE000EDFC)
#define DWT_CTRL REGISTER(0xE0001000)

/* From ldscripts/sections.ld. */
extern uint32_t stack_bottom[], stack_top[];
extern uint32_t ramfunc_load[], ramfunc_start[], ramfunc_end[];
extern uint32_t data_load[], data_start[], data_end[], bss_start[], bss_end[];

static inline uintptr_t stack_pointer(void) {
    uintptr_t sp;
    __asm__ volatile("mov %0, sp" : "=r"(sp));
    return sp;
}

void reset_handler(void);
void fault_handler(void);
void systick_handler(void);
void report_fault(const uint32_t *frame);
void timers_init(void);

#endif
