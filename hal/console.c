/* Text output. It avoids stdio, so it is safe in a fault handler and costs no heap. */
#include "platform.h"

static const char digits[] = "0123456789abcdef";
static int line_is_open;

void console_putc(char byte) {
    line_is_open = byte != '\n';
    platform_putc(byte);
}

void console_finish_line(void) {
    if (line_is_open) {
        console_putc('\n');
    }
}

void console_write_address(uintptr_t address) {
    hal_write_str("0x");
    for (int shift = 8 * sizeof address - 4; shift >= 0; shift -= 4) {
        console_putc(digits[(address >> shift) & 15]);
    }
}

void hal_write_str(const char *text) {
    while (*text != '\0') {
        console_putc(*text++);
    }
}

void hal_send_str(const char *text) {
    hal_write_str(text);
    console_putc('\n');
}

void hal_write_decimal(uint64_t value) {
    char text[sizeof "18446744073709551615"];
    char *first = text + sizeof text - 1;
    *first = '\0';
    do {
        *--first = digits[value % 10];
        value /= 10;
    } while (value != 0);
    hal_write_str(first);
}

void hal_write_hex(const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        console_putc(digits[bytes[i] >> 4]);
        console_putc(digits[bytes[i] & 15]);
    }
}
