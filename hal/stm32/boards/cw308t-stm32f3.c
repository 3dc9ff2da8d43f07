/* CW308T-STM32F3. The capture unit supplies the one clock. */
#include "stm32/board.h"

#define CAPTURE_CLOCK                                                                              \
    {.hz = 7372800, .source = SOURCE_HSE, .wait_states = 0, .apb1_divisor = 1, .apb2_divisor = 1}

const struct board board = {
    .reset_hz = 8000000,
    .hsi_hz = 8000000,
    .hse = HSE_EXTERNAL_CLOCK,
    .rng = RNG_ABSENT,
    .benchmark = CAPTURE_CLOCK,
    .fast = CAPTURE_CLOCK,
    .console =
        {
            .uart = 0x40013800, /* USART1 */
            .uart_gate = GATE(0x18, 14),
            .apb = 2,
            .port = 0x48000000, /* GPIOA */
            .port_gate = GATE(0x14, 17),
            .tx_pin = 9,
            .rx_pin = 10,
            .alternate_function = 7,
        },
};
