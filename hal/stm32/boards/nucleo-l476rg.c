/* NUCLEO-L476RG. The console goes through the ST-LINK. */
#include "stm32/board.h"

const struct board board = {
    .reset_hz = 4000000,
    .hsi_hz = 16000000,
    .hse = HSE_NONE,
    .rng = RNG_FROM_MSI,
    .benchmark = {.hz = 16000000,
                  .source = SOURCE_HSI,
                  .wait_states = 0,
                  .apb1_divisor = 1,
                  .apb2_divisor = 1},
    .fast = {.hz = 80000000,
             .source = SOURCE_PLL,
             .pll = {.m = 1, .n = 10, .core = 2},
             .wait_states = 4,
             .apb1_divisor = 1,
             .apb2_divisor = 1},
    .console =
        {
            .uart = 0x40004400, /* USART2 */
            .uart_gate = GATE(0x58, 17),
            .apb = 1,
            .port = 0x48000000, /* GPIOA */
            .port_gate = GATE(0x4C, 0),
            .tx_pin = 2,
            .rx_pin = 3,
            .alternate_function = 7,
        },
};
