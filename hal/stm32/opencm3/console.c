/* The console through libopencm3. */
#include <libopencm3/stm32/gpio.h>
#include <libopencm3/stm32/rcc.h>
#include <libopencm3/stm32/usart.h>

#include "stm32/stm32.h"

void console_connect_pin(unsigned pin) {
    gpio_set_af(board.console.port, board.console.alternate_function, 1u << pin);
    gpio_mode_setup(board.console.port, GPIO_MODE_AF, GPIO_PUPD_NONE, 1u << pin);
}

/* The frame is 8N1 out of reset. The library takes the bus's clock from its variables. */
void console_start(uint32_t bus_hz) {
    *(board.console.apb == 1 ? &rcc_apb1_frequency : &rcc_apb2_frequency) = bus_hz;
    usart_disable(board.console.uart);
    usart_set_baudrate(board.console.uart, CONSOLE_BAUD);
    usart_set_mode(board.console.uart, USART_MODE_TX);
    usart_enable(board.console.uart);
}

int console_has_room(void) {
    return usart_get_flag(board.console.uart, USART_FLAG_TXE);
}

int console_is_idle(void) {
    return usart_get_flag(board.console.uart, USART_FLAG_TC);
}

void console_put(uint8_t byte) {
    usart_send(board.console.uart, byte);
}
