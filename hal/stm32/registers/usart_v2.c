/* The USART of the F3 and L4, and the L4's LPUART. */
#include "stm32/stm32.h"

#define USART_CR1 REGISTER(board.console.uart + 0x00)
#define USART_BRR REGISTER(board.console.uart + 0x0C)
#define USART_ISR REGISTER(board.console.uart + 0x1C)
#define USART_TDR REGISTER(board.console.uart + 0x28)
#define USART_CR1_UE (1u << 0)
#define USART_CR1_TE (1u << 3)
#define USART_ISR_TC (1u << 6)
#define USART_ISR_TXE (1u << 7)

/* An LPUART's BRR has eight more bits of fraction. They divide the rate exactly. */
#define LPUART_SCALE 256

void console_start(uint32_t bus_hz) {
    uint32_t rate = board.console.is_lpuart ? CONSOLE_BAUD / LPUART_SCALE : CONSOLE_BAUD;
    USART_CR1 = 0;
    USART_BRR = (bus_hz + rate / 2) / rate;
    USART_CR1 = USART_CR1_UE;
    USART_CR1 = USART_CR1_UE | USART_CR1_TE;
}

int console_has_room(void) {
    return (USART_ISR & USART_ISR_TXE) != 0;
}

int console_is_idle(void) {
    return (USART_ISR & USART_ISR_TC) != 0;
}

void console_put(uint8_t byte) {
    USART_TDR = byte;
}
