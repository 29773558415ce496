/* A bootloader that uses all that a port might, before the example's hand-over. */
#include "board.h"
#include "hand_over.h"

static void tick(void) {
}

int main(void) {
    volatile float third = 1;
    third /= 3;
    hal_tick_start(2000, tick);
    __asm__ volatile("wfi");
    REGISTER(0xE000E404) = 0x80808080;              /* priorities of interrupts */
    REGISTER(0xE000ED20) = 0xC0C00000;              /* and of SysTick and PendSV */
    REGISTER(0xE000ED0C) = 0x05FA0500;              /* their grouping */
    REGISTER(0xE000ED24) = 7 << 16;                 /* faults of their own */
    REGISTER(0xE000ED9C) = 0x30000000 | 1 << 4 | 7; /* the MPU's last region */
    REGISTER(0xE000EDA0) = 15 << 1 | 1;
    __asm__ volatile("msr basepri, %0; isb" ::"r"(0x40));
    REGISTER(0xE000E100) = 0xF0; /* enabled, pending and masked */
    REGISTER(0xE000E200) = 0xF0;
    REGISTER(0xE000ED04) = 1 << 28 | 1 << 26;
    REGISTER(0x40004008) = REGISTER(0x40004010) = 0; /* the UART is the port's to undo */
    hand_over(0x40200);
}
