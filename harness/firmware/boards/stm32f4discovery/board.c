/* The STM32F407 Discovery board. */
#include "setup.h"

#define USART2_SR REGISTER(0x40004400)
#define USART2_DR REGISTER(0x40004404)

enum { RX_NOT_EMPTY = 1 << 5, TX_EMPTY = 1 << 7 };

const char hal_board_name[] = "stm32f4discovery";

static uint32_t clock_hz;

void board_init(void) {
    clock_hz = switch_to_pll() ? PLL_HZ : HSI_HZ;
    enable_peripherals(clock_hz);
}

uint32_t hal_clock_hz(void) {
    return clock_hz;
}

void board_send(uint8_t byte) {
    wait_for(&USART2_SR, TX_EMPTY, TX_EMPTY);
    USART2_DR = byte;
}

bool board_poll(uint8_t *byte) {
    if (!(USART2_SR & RX_NOT_EMPTY)) {
        return false;
    }
    *byte = (uint8_t)USART2_DR;
    return true;
}

/* No WFI: a sleeping core can keep the debug probe from attaching. */
void board_halt(bool failed) {
    (void)failed;
    for (;;) {
    }
}
