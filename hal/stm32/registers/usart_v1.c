/* The USART of the F4. */
#include "stm32/stm32.h"

#define USART_SR REGISTER(board.console.uart + 0x00)
#define USART_DR REGISTER(board.console.uart + 0x04)
#define USART_BRR REGISTER(board.console.uart + 0x08)
#define USART_CR1 REGISTER(board.console.uart + 0x0C)
#define USART_SR_TC (1u << 6)
#define USART_SR_TXE (1u << 7)
#define USART_CR1_TE (1u << 3)
#define USART_CR1_UE (1u << 13)

void console_start(uint32_t bus_hz) {
    USART_CR1 = 0;
    USART_BRR = (bus_hz + CONSOLE_BAUD / 2) / CONSOLE_BAUD;
    USART_CR1 = USART_CR1_UE | USART_CR1_TE;
}

int console_has_room(void) {
    return (USART_SR & USART_SR_TXE) != 0;
}

int console_is_idle(void) {
    return (USART_SR & USART_SR_TC) != 0;
}

void console_put(uint8_t byte) {
    USART_DR = byte;
}
