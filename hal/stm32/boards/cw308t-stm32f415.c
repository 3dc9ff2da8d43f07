/* CW308T-STM32F4. The capture unit supplies the one clock; the PLL gives the RNG 47.9 MHz. */
#include "stm32/board.h"

#define CAPTURE_CLOCK                                                                              \
    {.hz = 7372800,                                                                                \
     .source = SOURCE_HSE,                                                                         \
     .pll = {.m = 4, .n = 208, .core = 4, .q = 8},                                                 \
     .wait_states = 0,                                                                             \
     .apb1_divisor = 1,                                                                            \
     .apb2_divisor = 1}

const struct board board = {
    .reset_hz = 16000000,
    .hsi_hz = 16000000,
    .hse = HSE_EXTERNAL_CLOCK,
    .rng = RNG_FROM_PLL,
    .benchmark = CAPTURE_CLOCK,
    .fast = CAPTURE_CLOCK,
    .console =
        {
            .uart = 0x40011000, /* USART1 */
            .uart_gate = GATE(0x44, 4),
            .apb = 2,
            .port = 0x40020000, /* GPIOA */
            .port_gate = GATE(0x30, 0),
            .tx_pin = 9,
            .rx_pin = 10,
            .alternate_function = 7,
        },
};
