/* The PL011 on GPIO14 and GPIO15, 8N1. It uses no static data, and the loader shares it. */
#ifndef HAL_RPI4_UART_H
#define HAL_RPI4_UART_H

#include <stdint.h>

#define CONSOLE_BAUD 38400
/* A sixteenth of config.txt's init_uart_clock. */
#define FASTEST_BAUD 3000000

/* Lets pending output leave, then sets pins and rate. */
void uart_open(uint32_t baud);
/* Gives 0 if the transmitter had no room in time. */
int uart_send(uint8_t byte);
/* Gives the next byte, or -1 if none came before the deadline. */
int uart_receive(uint64_t deadline);
/* Clears the UART's interrupt, and lets the next byte received raise it. */
void uart_interrupt_on_input(void);

#endif
