/* NUCLEO-L4R5ZI. The console goes through the ST-LINK. The PLL takes 8 MHz at the most. */
#include "stm32/board.h"

const struct board board = {
    .reset_hz = 4000000,
    .hsi_hz = 16000000,
    .hse = HSE_NONE,
    .rng = RNG_FROM_HSI48,
    .benchmark = {.hz = 20000000,
                  .source = SOURCE_PLL,
                  .pll = {.m = 2, .n = 20, .core = 8},
                  .wait_states = 0,
                  .apb1_divisor = 1,
                  .apb2_divisor = 1},
    .fast = {.hz = 120000000,
             .source = SOURCE_PLL,
             .pll = {.m = 2, .n = 30, .core = 2},
             .wait_states = 5,
             .apb1_divisor = 1,
             .apb2_divisor = 1,
             .boost = 1},
    .console =
        {
            .uart = 0x40008000, /* LPUART1 */
            .uart_gate = GATE(0x5C, 0),
            .apb = 1,
            .port = 0x48001800, /* GPIOG */
            .port_gate = GATE(0x4C, 6),
            .tx_pin = 7,
            .rx_pin = 8,
            .alternate_function = 8,
            .is_lpuart = 1,
            .needs_vddio2 = 1,
        },
};
