/* STM32F4DISCOVERY, with its 8 MHz crystal. The console needs a serial adapter. */
#include "stm32/board.h"

const struct board board = {
    .reset_hz = 16000000,
    .hsi_hz = 16000000,
    .hse = HSE_CRYSTAL,
    .rng = RNG_FROM_PLL,
    .benchmark = {.hz = 24000000,
                  .source = SOURCE_PLL,
                  .pll = {.m = 8, .n = 192, .core = 8, .q = 4},
                  .wait_states = 0,
                  .apb1_divisor = 2,
                  .apb2_divisor = 1},
    .fast = {.hz = 168000000,
             .source = SOURCE_PLL,
             .pll = {.m = 8, .n = 336, .core = 2, .q = 7},
             .wait_states = 5,
             .apb1_divisor = 4,
             .apb2_divisor = 2},
    .console =
        {
            .uart = 0x40004400, /* USART2 */
            .uart_gate = GATE(0x40, 17),
            .apb = 1,
            .port = 0x40020000, /* GPIOA */
            .port_gate = GATE(0x30, 0),
            .tx_pin = 2,
            .rx_pin = 3,
            .alternate_function = 7,
        },
};
