#include "uart.h"

#include "baremetal/memory.h"
#include "deadline.h"

#define GPIO 0xFE200000
#define GPFSEL1 REGISTER(GPIO + 0x04)
#define GPFSEL3 REGISTER(GPIO + 0x0C)
#define GPIO_PUP_PDN_CNTRL_REG0 REGISTER(GPIO + 0xE4)
#define FSEL(pin, function) ((uint32_t)(function) << (pin) % 10 * 3)
#define FSEL_MASK 7
#define FSEL_ALT0 4
#define PULL(pin, pull) ((uint32_t)(pull) << (pin) % 16 * 2)
#define PULL_MASK 3
#define PULL_UP 1

#define PL011 0xFE201000
#define UART_DR REGISTER(PL011 + 0x00)
#define UART_FR REGISTER(PL011 + 0x18)
#define UART_IBRD REGISTER(PL011 + 0x24)
#define UART_FBRD REGISTER(PL011 + 0x28)
#define UART_LCRH REGISTER(PL011 + 0x2C)
#define UART_CR REGISTER(PL011 + 0x30)
#define UART_IMSC REGISTER(PL011 + 0x38)
#define UART_ICR REGISTER(PL011 + 0x44)
#define FR_BUSY (1u << 3)
#define FR_RXFE (1u << 4)
#define FR_TXFF (1u << 5)
#define LCRH_FEN (1u << 4)
#define LCRH_WLEN_8 (3u << 5)
#define CR_UARTEN (1u << 0)
#define CR_TXE (1u << 8)
#define CR_RXE (1u << 9)
#define INTERRUPT_RX (1u << 4)
#define INTERRUPT_RT (1u << 6)

/* A full FIFO drains in 9 ms at the console's rate. */
#define TRANSMIT_MILLISECONDS 100
#define PAUSE_LOOPS 2000

static void connect_pins(void) {
    /* Without its overlay, the firmware wires this UART to Bluetooth on GPIO32 and GPIO33. */
    GPFSEL3 &= ~(FSEL(32, FSEL_MASK) | FSEL(33, FSEL_MASK));
    uint32_t others = GPFSEL1 & ~(FSEL(14, FSEL_MASK) | FSEL(15, FSEL_MASK));
    GPFSEL1 = others | FSEL(14, FSEL_ALT0) | FSEL(15, FSEL_ALT0);
    /* An open input must look idle, since input stops a run. */
    others = GPIO_PUP_PDN_CNTRL_REG0 & ~(PULL(14, PULL_MASK) | PULL(15, PULL_MASK));
    GPIO_PUP_PDN_CNTRL_REG0 = others | PULL(15, PULL_UP);
}

void uart_open(uint32_t baud) {
    /* What has not left by then is stuck, and the restart below is the remedy. */
    (void)WAIT_FOR(!(UART_FR & FR_BUSY), TRANSMIT_MILLISECONDS);
    UART_CR = 0;
    UART_LCRH = 0;
    connect_pins();
    uint32_t sixty_fourths = (64u * FASTEST_BAUD + baud / 2) / baud;
    UART_IBRD = sixty_fourths / 64;
    UART_FBRD = sixty_fourths % 64;
    UART_LCRH = LCRH_WLEN_8 | LCRH_FEN; /* This write latches the divisor. */
    UART_CR = CR_UARTEN | CR_TXE | CR_RXE;
}

int uart_send(uint8_t byte) {
    if (!WAIT_FOR(!(UART_FR & FR_TXFF), TRANSMIT_MILLISECONDS)) {
        return 0;
    }
    UART_DR = byte;
    return 1;
}

int uart_receive(uint64_t deadline) {
    while (UART_FR & FR_RXFE) {
        if (deadline_passed(deadline)) {
            return -1;
        }
        /* A few microseconds. Polling without a pause starves QEMU's serial input. */
        for (unsigned i = 0; i < PAUSE_LOOPS; i++) {
            __asm__ volatile("");
        }
    }
    return UART_DR & 0xFF;
}

void uart_interrupt_on_input(void) {
    UART_ICR = INTERRUPT_RX | INTERRUPT_RT;
    UART_IMSC = INTERRUPT_RX | INTERRUPT_RT;
}
