/* Start-up and output for the consumer: one of QEMU's MPS boards, or the host. */
#include <stdint.h>

void report(const char *line);

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
enum { SYS_WRITE0 = 0x04, SYS_EXIT = 0x18, APPLICATION_EXIT = 0x20026 };

int main(void);

static void semihost(uint32_t operation, uintptr_t argument) {
    __asm__ volatile("mov r0, %0; mov r1, %1; bkpt 0xab"
                     :
                     : "r"(operation), "r"(argument)
                     : "r0", "r1", "memory");
}

void report(const char *line) {
    semihost(SYS_WRITE0, (uintptr_t)line);
}

static void reset(void) {
    *(volatile uint32_t *)0xe000ed88 = 0xf << 20; /* CPACR: the FPU, for hard-float callers */
#ifdef TRAP_UNALIGNED
    *(volatile uint32_t *)0xe000ed14 |= 1 << 3; /* CCR.UNALIGN_TRP */
#endif
    main();
    semihost(SYS_EXIT, APPLICATION_EXIT);
}

static void fault(void) {
    report("HardFault\n");
    semihost(SYS_EXIT, APPLICATION_EXIT);
}

__attribute__((used, section(".vectors"))) static void (*const vectors[])(void) = {reset, fault,
                                                                                   fault};
#else
#include <stdio.h>

void report(const char *line) {
    fputs(line, stdout);
}
#endif
