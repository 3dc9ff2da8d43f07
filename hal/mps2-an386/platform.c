/* QEMU's mps2-an386: console, memory protection and exit. */
#include "baremetal/memory.h"

#define UART0 0x40004000
#define UART_DATA REGISTER(UART0 + 0x00)
#define UART_STATE REGISTER(UART0 + 0x04)
#define UART_CTRL REGISTER(UART0 + 0x08)
#define UART_BAUDDIV REGISTER(UART0 + 0x10)
#define UART_STATE_TX_FULL 1u
#define UART_CTRL_TX_ON 1u

#define MPU_CTRL REGISTER(0xE000ED94)
#define MPU_RNR REGISTER(0xE000ED98)
#define MPU_RBAR REGISTER(0xE000ED9C)
#define MPU_RASR REGISTER(0xE000EDA0)
#define MPU_ENABLE 1u

/* MPU_RASR: XN [28], AP [26:24], and C [17] for normal memory. */
#define NO_ACCESS (1u << 28)
#define READ_EXECUTE (6u << 24 | 1u << 17)
#define READ_WRITE (1u << 28 | 3u << 24 | 1u << 17)
#define DEVICE (1u << 28 | 3u << 24)

/* Where regions overlap, the later one wins. Whatever is in none of them faults. */
enum region { CODE_AND_JOB, CONSOLE, RAM, STACK, FIRST_GUARD, REGION_COUNT = 8 };

#define SYS_EXIT_EXTENDED 0x20
#define ADP_STOPPED_APPLICATION_EXIT 0x20026

/* Covers [start, end) with eighths of a region whose size is a power of two that divides start. */
static void set_region(unsigned region, uintptr_t start, uintptr_t end, uint32_t access) {
    unsigned log_size = 8;
    while (((uintptr_t)1 << log_size) < end - start) {
        log_size++;
    }
    unsigned eighths = (end - start) >> (log_size - 3);
    uint32_t disabled_eighths = 0xFF & (0xFF << eighths);
    MPU_RNR = region;
    MPU_RBAR = start;
    MPU_RASR = access | disabled_eighths << 8 | (log_size - 1) << 1 | MPU_ENABLE;
}

/* Denies the stack's area below its limit, with one region for each octal digit of the distance. */
void platform_guard_stack(void) {
    uintptr_t limit = platform_stack_limit();
    uintptr_t step = STACK_LIMIT_STEP;
    MPU_CTRL = 0;
    for (unsigned region = FIRST_GUARD; region < REGION_COUNT; region++, step *= 8) {
        set_region(region, limit & -(8 * step), limit & -step, NO_ACCESS);
    }
    MPU_CTRL = MPU_ENABLE;
    __asm__ volatile("dsb\n\tisb" : : : "memory");
}

void platform_start(void) {
    UART_BAUDDIV = 25000000 / 38400;
    UART_CTRL = UART_CTRL_TX_ON;

    set_region(CODE_AND_JOB, (uintptr_t)link_code_start, (uintptr_t)link_job_end, READ_EXECUTE);
    set_region(CONSOLE, UART0, UART0 + 0x1000, DEVICE);
    set_region(RAM, (uintptr_t)link_ram_start, (uintptr_t)link_ram_end, READ_WRITE);
    set_region(STACK, (uintptr_t)link_stack_start, (uintptr_t)link_stack_end, READ_WRITE);
    platform_guard_stack();
}

/* The emulated UART stays full only while the host is not reading, so the host bounds this wait. */
static void wait_for_uart(void) {
    while (UART_STATE & UART_STATE_TX_FULL) {
    }
}

void platform_putc(char byte) {
    wait_for_uart();
    UART_DATA = (uint8_t)byte;
}

void platform_exit(int status) {
    wait_for_uart();
    const uint32_t block[2] = {ADP_STOPPED_APPLICATION_EXIT, (uint32_t)status};
    register uint32_t call __asm__("r0") = SYS_EXIT_EXTENDED;
    register const uint32_t *argument __asm__("r1") = block;
    __asm__ volatile("bkpt 0xAB" : : "r"(call), "r"(argument) : "memory");
    __builtin_trap();
}
