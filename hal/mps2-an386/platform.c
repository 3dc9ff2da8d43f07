/* QEMU's mps2-an386: console, memory protection and exit. */
#include "baremetal/memory.h"
#include "cortex-m4/mpu.h"

#define UART0 0x40004000
#define UART_DATA REGISTER(UART0 + 0x00)
#define UART_STATE REGISTER(UART0 + 0x04)
#define UART_CTRL REGISTER(UART0 + 0x08)
#define UART_BAUDDIV REGISTER(UART0 + 0x10)
#define UART_STATE_TX_FULL 1u
#define UART_CTRL_TX_ON 1u

enum region { CODE_AND_JOB, CONSOLE, RAM, STACK, FIRST_GUARD };

#define SYS_EXIT_EXTENDED 0x20
#define ADP_STOPPED_APPLICATION_EXIT 0x20026

/* Denies the stack's area below its limit, with one region for each octal digit of the distance. */
void platform_guard_stack(void) {
    uintptr_t limit = platform_stack_limit();
    uintptr_t step = STACK_LIMIT_STEP;
    mpu_disable();
    for (unsigned region = FIRST_GUARD; region < MPU_REGIONS; region++, step *= 8) {
        mpu_set_region(region, limit & -(8 * step), limit & -step, MPU_NO_ACCESS);
    }
    mpu_enable();
}

void platform_start(void) {
    UART_BAUDDIV = 25000000 / 38400;
    UART_CTRL = UART_CTRL_TX_ON;

    mpu_set_region(CODE_AND_JOB, (uintptr_t)link_code_start, (uintptr_t)link_job_end,
                   MPU_READ_EXECUTE);
    mpu_set_region(CONSOLE, UART0, UART0 + 0x1000, MPU_DEVICE);
    mpu_set_region(RAM, (uintptr_t)link_ram_start, (uintptr_t)link_ram_end, MPU_READ_WRITE);
    mpu_set_region(STACK, (uintptr_t)link_stack_start, (uintptr_t)link_stack_end, MPU_READ_WRITE);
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
