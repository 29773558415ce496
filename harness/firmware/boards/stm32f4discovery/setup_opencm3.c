#include "setup.h"

#include <libopencm3/stm32/flash.h>
#include <libopencm3/stm32/gpio.h>
#include <libopencm3/stm32/rcc.h>
#include <libopencm3/stm32/rng.h>
#include <libopencm3/stm32/usart.h>

/* Step by step, because rcc_clock_setup_pll waits without a bound. */
bool switch_to_pll(void) {
    rcc_set_ppre1(RCC_CFGR_PPRE_DIV4);
    rcc_set_ppre2(RCC_CFGR_PPRE_DIV2);
    rcc_set_main_pll_hsi(PLL_M, PLL_N, PLL_P, PLL_Q, 0);
    rcc_osc_on(RCC_PLL);
    if (!wait_for(&RCC_CR, RCC_CR_PLLRDY, RCC_CR_PLLRDY)) {
        return false;
    }
    /* The wait states must be in force before the clock rises. */
    FLASH_ACR = FLASH_ACCESS;
    if (!wait_for(&FLASH_ACR, FLASH_ACCESS, FLASH_ACCESS)) {
        return false;
    }
    rcc_set_sysclk_source(RCC_CFGR_SW_PLL);
    return wait_for(&RCC_CFGR, RCC_CFGR_SWS_MASK << RCC_CFGR_SWS_SHIFT,
                    RCC_CFGR_SWS_PLL << RCC_CFGR_SWS_SHIFT);
}

void enable_peripherals(uint32_t clock_hz) {
    rcc_ahb_frequency = clock_hz;
    rcc_apb1_frequency = clock_hz / APB1_DIVISOR;
    rcc_apb2_frequency = clock_hz / APB2_DIVISOR;
    rcc_periph_clock_enable(RCC_GPIOA);
    rcc_periph_clock_enable(RCC_USART2);
    rcc_periph_clock_enable(RCC_RNG);

    gpio_set_af(GPIOA, GPIO_AF7, GPIO2 | GPIO3);
    gpio_mode_setup(GPIOA, GPIO_MODE_AF, GPIO_PUPD_PULLUP, GPIO2 | GPIO3);
    usart_set_baudrate(USART2, BAUD);
    usart_set_mode(USART2, USART_MODE_TX_RX);
    usart_enable(USART2);
    rng_enable();
}
