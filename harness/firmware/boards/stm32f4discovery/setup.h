/* Clocks and pins, which setup_opencm3.c or setup_registers.c sets up. */
#ifndef SETUP_H
#define SETUP_H

#include "board.h"

/* The core runs at 16 MHz / M * N / P, and Q gives the RNG 48 MHz. */
#ifdef BOARD_ZERO_WAIT
enum { PLL_N = 192, PLL_P = 8, PLL_Q = 4, PLL_HZ = 24000000, FLASH_ACCESS = 0 };
#else
enum { PLL_N = 336, PLL_P = 2, PLL_Q = 7, PLL_HZ = 168000000 };
/* FLASH_ACR: five wait states, the prefetch, the instruction cache and the data cache. */
enum { FLASH_ACCESS = 5 | 1 << 8 | 1 << 9 | 1 << 10 };
#endif
enum { PLL_M = 16, HSI_HZ = 16000000, BAUD = 38400 };
/* APB1 may run at 42 MHz at most, and APB2 at 84. */
enum { APB1_DIVISOR = 4, APB2_DIVISOR = 2 };

/* False if the PLL does not lock: the core then stays on the 16 MHz internal oscillator. */
bool switch_to_pll(void);
/* USART2 on PA2 and PA3, 8N1, and the RNG. */
void enable_peripherals(uint32_t clock_hz);

#endif
