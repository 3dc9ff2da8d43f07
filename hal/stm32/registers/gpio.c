/* The GPIO port that the F3, F4 and L4 share. */
#include "field.h"
#include "stm32/stm32.h"

#define GPIO_MODER REGISTER(board.console.port + 0x00)
#define GPIO_AFR(pin) REGISTER(board.console.port + 0x20 + (pin) / 8 * 4)
#define GPIO_MODER_ALTERNATE 2u

/* The function comes first, so that the pin never carries another. */
void console_connect_pin(unsigned pin) {
    unsigned shift = pin % 8 * 4;
    set_field(&GPIO_AFR(pin), 15u << shift, (uint32_t)board.console.alternate_function << shift);
    set_field(&GPIO_MODER, 3u << 2 * pin, GPIO_MODER_ALTERNATE << 2 * pin);
}
