/* Besides what this bootloader changes, it undoes what a port is likely to add, such as interrupts
 * and their priorities. */
#include "hand_over.h"

#include "core.h"

#define ICTR REGISTER(0xE000E004)
#define NVIC_ICER(word) REGISTER(0xE000E180 + 4 * (word))
#define NVIC_ICPR(word) REGISTER(0xE000E280 + 4 * (word))
#define NVIC_IPR(interrupt) (*(volatile uint8_t *)(0xE000E400 + (interrupt)))
#define SCB_ICSR REGISTER(0xE000ED04)
#define SCB_VTOR REGISTER(0xE000ED08)
#define SCB_AIRCR REGISTER(0xE000ED0C)
#define SCB_SHPR(word) REGISTER(0xE000ED18 + 4 * (word))
#define SCB_SHCSR REGISTER(0xE000ED24)
#define MPU_TYPE REGISTER(0xE000ED90)
#define MPU_CTRL REGISTER(0xE000ED94)
#define MPU_RNR REGISTER(0xE000ED98)
#define MPU_RBAR REGISTER(0xE000ED9C)
#define MPU_RASR REGISTER(0xE000EDA0)
#define FPCCR REGISTER(0xE000EF34)
#define FPCAR REGISTER(0xE000EF38)
#define DWT_CYCCNT REGISTER(0xE0001004)

enum { SYSTEM_VECTORS = 16, MOST_INTERRUPTS = 240, LEAST_ALIGNMENT = 128 };
enum { DEMCR_TRCENA = 1 << 24, DWT_CYCCNTENA = 1 };

/* ICTR counts in groups of 32, so some of these may not exist. */
static uint32_t interrupt_bound(void) {
    const uint32_t bound = 32 * ((ICTR & 15) + 1);
    return bound < MOST_INTERRUPTS ? bound : MOST_INTERRUPTS;
}

/* The priority of an interrupt that does not exist stays 0. */
static bool interrupt_exists(uint32_t interrupt) {
    const uint8_t priority = NVIC_IPR(interrupt);
    NVIC_IPR(interrupt) = 0xFF;
    const bool exists = NVIC_IPR(interrupt) != 0;
    NVIC_IPR(interrupt) = priority;
    return exists;
}

bool vector_table_fits(uintptr_t table) {
    for (uint32_t interrupt = 0; interrupt < interrupt_bound(); interrupt++) {
        const uint32_t end = 4 * (SYSTEM_VECTORS + interrupt + 1);
        if (table != 0 && end > (table & -table) && interrupt_exists(interrupt)) {
            return false;
        }
    }
    return table % LEAST_ALIGNMENT == 0;
}

static void reset_timers(void) {
    SYST_CSR = 0;
    SYST_RVR = 0;
    SYST_CVR = 0;
    DWT_CTRL &= ~(uint32_t)DWT_CYCCNTENA;
    DWT_CYCCNT = 0;
    DEMCR &= ~(uint32_t)DEMCR_TRCENA; /* the other bits are a debugger's */
}

static void reset_exceptions(void) {
    enum { CLEAR_PENDING_SYSTICK = 1 << 25, CLEAR_PENDING_PENDSV = 1 << 27, KEY = 0x05FA << 16 };
    for (uint32_t word = 0; 32 * word < interrupt_bound(); word++) {
        NVIC_ICER(word) = UINT32_MAX;
        NVIC_ICPR(word) = UINT32_MAX;
    }
    for (uint32_t interrupt = 0; interrupt < interrupt_bound(); interrupt++) {
        NVIC_IPR(interrupt) = 0;
    }
    for (uint32_t word = 0; word < 3; word++) {
        SCB_SHPR(word) = 0;
    }
    SCB_ICSR = CLEAR_PENDING_SYSTICK | CLEAR_PENDING_PENDSV;
    SCB_SHCSR = 0;
    SCB_AIRCR = KEY; /* the grouping of priorities */
#ifdef __ARM_FP
    FPCCR = 3u << 30; /* automatic and lazy stacking, with no record of the last interrupt */
    FPCAR = 0;
#endif
}

/* The regions too, or they come back when the application turns the MPU on. */
static void reset_mpu(void) {
    __asm__ volatile("dmb" ::: "memory");
    MPU_CTRL = 0;
    for (uint32_t region = MPU_TYPE >> 8 & 0xFF; region-- > 0;) {
        MPU_RNR = region;
        MPU_RASR = 0;
        MPU_RBAR = 0;
    }
}

/* The compiler may keep anything in the FPU's registers, so they are cleared after the last C. */
#ifdef __ARM_FP
#define CLEAR_FPU "vldmdb r2!, {s0-s31}\n\tvmsr fpscr, r3\n\t"
#else
#define CLEAR_FPU ""
#endif

/* In assembly, since it clears the stack. With an FPU context left open in CONTROL, the first
 * interrupt of an application that keeps the FPU off would fault. */
__attribute__((noreturn)) static void clear_and_jump(uintptr_t table) {
    register uintptr_t vectors __asm__("r0") = table;
    register uint32_t *from __asm__("r1") = stack_bottom, *end __asm__("r2") = bss_end;
    register volatile uint32_t *cpacr __asm__("r4") = &SCB_CPACR;
    __asm__ volatile("movs r3, #0\n"
                     "1:\tstr r3, [r1], #4\n\t"
                     "cmp r1, r2\n\t"
                     "blo 1b\n\t" CLEAR_FPU "msr control, r3\n\t"
                     "str r3, [r4]\n\t"
                     "dsb\n\t"
                     "isb\n\t"
                     "ldr r4, [r0]\n\t"
                     "msr msp, r4\n\t"
                     "ldr r0, [r0, #4]\n\t"
                     "ldmdb r1, {r1-r12}\n\t" /* zeros */
                     "mvn lr, #0\n\t"
                     "msr apsr_nzcvqg, r3\n\t"
                     "msr basepri, r3\n\t"
                     "cpsie if\n\t"
                     "bx r0" ::"r"(vectors),
                     "r"(from), "r"(end), "r"(cpacr)
                     : "r3", "memory");
    __builtin_unreachable();
}

void hand_over(uintptr_t table) {
    __asm__ volatile("cpsid i" ::: "memory");
    reset_timers();
    reset_exceptions();
    reset_mpu();
    SCB_VTOR = table;
    clear_and_jump(table);
}
