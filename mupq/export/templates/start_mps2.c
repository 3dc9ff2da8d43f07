/* Starts the example on QEMU's mps2-an386. newlib asks the emulator where the stack goes. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define CPACR (*(volatile uint32_t *)0xE000ED88)
#define CPACR_FPU_FULL_ACCESS (0xFu << 20)
#define RAM_END 0x22000000

void _start(void);

static void reset(void) {
    CPACR |= CPACR_FPU_FULL_ACCESS;
    __asm__ volatile("dsb\n\tisb" : : : "memory");
    _start();
}

static void fault(void) {
    puts("FAILED: a fault");
    exit(1);
}

__attribute__((section(".vectors"), used)) static const struct {
    uintptr_t stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {RAM_END, reset, fault, fault};
