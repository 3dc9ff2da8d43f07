/* The Raspberry Pi 4: memory map, console and exit. */
#include "aarch64/mmu.h"
#include "baremetal/memory.h"
#include "uart.h"

#define PERIPHERALS_START 0xFE000000
#define PERIPHERALS_END 0xFE400000

/* The job follows the image, so the code's mapping covers it. The loader is not mapped. */
void platform_map_memory(void) {
    mmu_clear();
    mmu_map(PERIPHERALS_START, PERIPHERALS_END, MMU_DEVICE);
    mmu_map((uintptr_t)link_code_start, (uintptr_t)link_code_end, MMU_READ_EXECUTE);
    mmu_map((uintptr_t)link_stack_start, (uintptr_t)link_stack_end, MMU_READ_WRITE);
    mmu_map((uintptr_t)link_ram_start, (uintptr_t)link_ram_end, MMU_READ_WRITE);
    mmu_enable();
}

/* The stack has an area to itself, so its limit never moves. */
void platform_guard_stack(void) {}

void platform_start(void) {
    uart_open(CONSOLE_BAUD);
}

/* A stuck console is restarted once, to say so. */
void platform_putc(char byte) {
    static int restarted;
    if (uart_send((uint8_t)byte)) {
        return;
    }
    if (restarted) {
        platform_exit(1);
    }
    restarted = 1;
    uart_open(CONSOLE_BAUD);
    hal_fail("timed out waiting for the UART to send");
}

/* EL2 holds the loader, or else an idle loop. */
void platform_exit(int status) {
    (void)status;
    for (;;) {
        __asm__ volatile("hvc #0" : : : "memory");
    }
}
