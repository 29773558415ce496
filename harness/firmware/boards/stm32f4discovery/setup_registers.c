#include "setup.h"

#define RCC_CR REGISTER(0x40023800)
#define RCC_PLLCFGR REGISTER(0x40023804)
#define RCC_CFGR REGISTER(0x40023808)
#define RCC_AHB1ENR REGISTER(0x40023830)
#define RCC_AHB2ENR REGISTER(0x40023834)
#define RCC_APB1ENR REGISTER(0x40023840)
#define FLASH_ACR REGISTER(0x40023C00)
#define GPIOA_MODER REGISTER(0x40020000)
#define GPIOA_PUPDR REGISTER(0x4002000C)
#define GPIOA_AFRL REGISTER(0x40020020)
#define USART2_BRR REGISTER(0x40004408)
#define USART2_CR1 REGISTER(0x4000440C)
#define RNG_CR REGISTER(0x50060800)

enum { PLL_ON = 1 << 24, PLL_READY = 1 << 25, PLL_FIELDS = 0x0F437FFF };
enum { SWITCH = 3, SWITCH_TO_PLL = 2, SWITCHED = 3 << 2, SWITCHED_TO_PLL = 2 << 2 };
enum { APB_FIELDS = 0x3F << 10, APB1_BY_4 = 5 << 10, APB2_BY_2 = 4 << 13 };
enum { GPIOA_CLOCK = 1, RNG_CLOCK = 1 << 6, USART2_CLOCK = 1 << 17 };
enum { USART_ENABLE = 1 << 13, USART_TX = 1 << 3, USART_RX = 1 << 2, RNG_ENABLE = 1 << 2 };

bool switch_to_pll(void) {
    RCC_CFGR = (RCC_CFGR & ~APB_FIELDS) | APB1_BY_4 | APB2_BY_2;
    RCC_PLLCFGR =
        (RCC_PLLCFGR & ~PLL_FIELDS) | PLL_M | PLL_N << 6 | (PLL_P / 2 - 1) << 16 | PLL_Q << 24;
    RCC_CR |= PLL_ON;
    if (!wait_for(&RCC_CR, PLL_READY, PLL_READY)) {
        return false;
    }
    /* The wait states must be in force before the clock rises. */
    FLASH_ACR = FLASH_ACCESS;
    if (!wait_for(&FLASH_ACR, FLASH_ACCESS, FLASH_ACCESS)) {
        return false;
    }
    RCC_CFGR = (RCC_CFGR & ~SWITCH) | SWITCH_TO_PLL;
    return wait_for(&RCC_CFGR, SWITCHED, SWITCHED_TO_PLL);
}

void enable_peripherals(uint32_t clock_hz) {
    RCC_AHB1ENR |= GPIOA_CLOCK;
    RCC_AHB2ENR |= RNG_CLOCK;
    RCC_APB1ENR |= USART2_CLOCK;
    (void)RCC_APB1ENR; /* a peripheral answers two bus cycles after its clock starts */

    GPIOA_AFRL |= 7 << 8 | 7 << 12; /* PA2 and PA3 to USART2 */
    GPIOA_MODER |= 2 << 4 | 2 << 6;
    GPIOA_PUPDR |= 1 << 6; /* RX idles high with nothing attached */
    USART2_BRR = (clock_hz / APB1_DIVISOR + BAUD / 2) / BAUD;
    USART2_CR1 = USART_ENABLE | USART_TX | USART_RX;
    RNG_CR = RNG_ENABLE;
}
