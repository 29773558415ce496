/* An application with no start-up code, which prints the state in which it finds the MPS2. */
#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define UART 0x40004000

void reset(void);
void report(const uint32_t *saved);

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t stack_top;
    void (*reset)(void);
} vectors = {0x20018000, reset};

__attribute__((naked)) void reset(void) {
    __asm__("push {r1-r12, lr}; mrs r1, control; mrs r2, primask; mrs r3, basepri\n"
            "mrs r4, faultmask; mrs r5, msp; mrs r6, psp; push {r1-r6}; mov r0, sp; b report");
}

static void print_word(uint32_t word, char after) {
    for (int shift = 28; shift >= 0; shift -= 4) {
        REGISTER(UART) = "0123456789abcdef"[word >> shift & 15];
    }
    REGISTER(UART) = after;
}

/* A register goes by its address, and anything else by a small number. */
static void print(uint32_t name, uint32_t value) {
    print_word(name, ' ');
    print_word(value, '\n');
}

static void print_registers(uint32_t first, uint32_t last) {
    for (uint32_t address = first; address <= last; address += 4) {
        print(address, REGISTER(address));
    }
}

void report(const uint32_t *saved) {
    const uint32_t state = REGISTER(UART + 4), control = REGISTER(UART + 8);
    const uint32_t divisor = REGISTER(UART + 16);
    REGISTER(UART + 16) = 217;
    REGISTER(UART + 8) = 1;
    print(UART + 4, state);
    print(UART + 8, control);
    print(UART + 16, divisor);
    for (uint32_t i = 0; i < 19; i++) {
        print(i, saved[i]);
    }
    print_registers(0xE000E010, 0xE000E018); /* SysTick */
    print_registers(0xE000E100, 0xE000E100); /* enabled interrupts */
    print_registers(0xE000E200, 0xE000E200); /* pending ones */
    print_registers(0xE000E400, 0xE000E41C); /* their priorities */
    print_registers(0xE000ED04, 0xE000ED2C); /* the system control block */
    print_registers(0xE000ED88, 0xE000ED88); /* CPACR */
    print_registers(0xE000EF34, 0xE000EF3C); /* the FPU's control */
    print_registers(0xE000ED94, 0xE000ED98); /* the MPU */
    for (uint32_t region = 0; region < 8; region++) {
        REGISTER(0xE000ED98) = region;
        print(0x100 + region, REGISTER(0xE000ED9C));
        print(0x110 + region, REGISTER(0xE000EDA0));
    }

    uint32_t ram = 0, floats[33];
    for (uint32_t address = 0x20000000; address < 0x20017000; address += 4) {
        ram |= REGISTER(address);
    }
    print(0x200, ram);
    REGISTER(0xE000ED88) = 0xFu << 20;
    __asm__ volatile("dsb; isb; vstm %1, {s0-s31}; vmrs %0, fpscr"
                     : "=r"(floats[32])
                     : "r"(floats)
                     : "memory");
    for (uint32_t i = 0; i < 33; i++) {
        print(0x300 + i, floats[i]);
    }
    REGISTER(UART) = '#';
    REGISTER(UART) = '\n';
    for (;;) {
    }
}
