/* QEMU's virt machine: console, memory map and exit. */
#include "aarch64/mmu.h"
#include "baremetal/memory.h"

#define PL011 0x09000000
#define UART_DR REGISTER(PL011 + 0x00)
#define UART_FR REGISTER(PL011 + 0x18)
#define UART_CR REGISTER(PL011 + 0x30)
#define UART_FR_TXFF (1u << 5)
#define UART_CR_UARTEN (1u << 0)
#define UART_CR_TXE (1u << 8)

#define SYS_EXIT 0x18
#define ADP_STOPPED_APPLICATION_EXIT 0x20026

void platform_map_memory(void) {
    mmu_clear();
    mmu_map(PL011, PL011 + 0x1000, MMU_DEVICE);
    mmu_map((uintptr_t)link_code_start, (uintptr_t)link_code_end, MMU_READ_EXECUTE);
    mmu_map((uintptr_t)link_job_start, (uintptr_t)link_job_end, MMU_READ);
    mmu_map((uintptr_t)link_stack_start, (uintptr_t)link_stack_end, MMU_READ_WRITE);
    mmu_map((uintptr_t)link_ram_start, (uintptr_t)link_ram_end, MMU_READ_WRITE);
    mmu_enable();
}

/* The stack has an area to itself, so its limit never moves. */
void platform_guard_stack(void) {}

void platform_start(void) {
    UART_CR = UART_CR_UARTEN | UART_CR_TXE;
}

void platform_putc(char byte) {
    while (UART_FR & UART_FR_TXFF) {
    }
    UART_DR = (uint8_t)byte;
}

void platform_exit(int status) {
    const uint64_t block[2] = {ADP_STOPPED_APPLICATION_EXIT, (uint64_t)status};
    register uint64_t call __asm__("x0") = SYS_EXIT;
    register const uint64_t *argument __asm__("x1") = block;
    __asm__ volatile("hlt 0xF000" : : "r"(call), "r"(argument) : "memory");
    __builtin_trap();
}
