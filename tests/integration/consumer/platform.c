/* Start-up and output for the consumer: QEMU's mps2-an386, or the host. */
#include <stdint.h>

void report(const char *line);

#ifdef __ARM_ARCH_7EM__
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
