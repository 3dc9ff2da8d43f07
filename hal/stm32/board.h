/* What a file in boards/ states. Both HALs read it. */
#ifndef HAL_STM32_BOARD_H
#define HAL_STM32_BOARD_H

#include <stdint.h>

#include "hal.h"

enum clock_source { SOURCE_HSI, SOURCE_HSE, SOURCE_PLL };

/* Factors, not register codes. The VCO runs at input / m * n; the core may take VCO / core, and on
 * an F4 the RNG takes VCO / q. The input is HSE on a board that has it. With n = 0 it stays off. */
struct pll_plan {
    uint16_t m, n, core, q;
};

struct clock_plan {
    uint32_t hz;
    enum clock_source source;
    struct pll_plan pll;
    uint8_t wait_states;
    uint8_t apb1_divisor, apb2_divisor;
    /* The L4+ regulator's mode for more than 80 MHz. */
    uint8_t boost;
};

/* A peripheral's clock enable: its register's offset in the RCC, and its bit. libopencm3's
 * RCC_USART2 and its like have the same values. */
#define GATE(offset, bit) ((offset) << 5 | (bit))

struct console_wiring {
    uint32_t uart, uart_gate;
    uint32_t port, port_gate;
    uint8_t tx_pin, rx_pin, alternate_function;
    uint8_t apb;
    uint8_t is_lpuart;
    uint8_t needs_vddio2;
};

enum hse_kind { HSE_NONE, HSE_CRYSTAL, HSE_EXTERNAL_CLOCK };
enum rng_clock { RNG_ABSENT, RNG_FROM_PLL, RNG_FROM_HSI48, RNG_FROM_MSI };

struct board {
    /* The core's clock out of reset, and the internal oscillator's. */
    uint32_t reset_hz, hsi_hz;
    enum hse_kind hse;
    enum rng_clock rng;
    struct clock_plan benchmark, fast;
    struct console_wiring console;
};

extern const struct board board;

#endif
