/* The CPU's tables, and where each entry into the kernel goes. */
#include <asm/signal.h>

#include "kernel.h"

#define MSR_STAR 0xC0000081
#define MSR_LSTAR 0xC0000082
#define MSR_FS_BASE 0xC0000100
#define PAGE_FAULT 14
#define PAGE_WAS_PRESENT 1

extern char exception_entries[], system_call_entry[], kernel_stack_top[];

static struct __attribute__((packed)) {
    uint32_t reserved;
    void *kernel_stack;
    uint8_t unused[92];
} task_state = {.kernel_stack = kernel_stack_top};

static uint64_t segments[TASK_STATE / 8 + 2] = {
    /* boot.S has loaded the data segment before the code's, and SYSCALL loads the one after. */
    [KERNEL_CODE / 8 - 1] = 0x00CF93000000FFFF, [KERNEL_CODE / 8] = 0x00AF9B000000FFFF,
    [KERNEL_CODE / 8 + 1] = 0x00CF93000000FFFF, [USER_DATA / 8] = 0x00CFF3000000FFFF,
    [USER_CODE / 8] = 0x00AFFB000000FFFF,
};
static uint64_t gates[EXCEPTIONS][2];

static void write_msr(uint32_t number, uint64_t value) {
    __asm__ volatile("wrmsr" : : "c"(number), "a"((uint32_t)value), "d"(value >> 32));
}

void cpu_set_up(void) {
    const uint64_t task = (uint64_t)&task_state, available_task = 0x89, gate_for_all = 0xEE;
    segments[TASK_STATE / 8] = (sizeof task_state - 1) | (task & 0xFFFFFF) << 16 |
                               available_task << 40 | (task >> 24 & 0xFF) << 56;
    segments[TASK_STATE / 8 + 1] = task >> 32;
    for (unsigned vector = 0; vector < EXCEPTIONS; vector++) {
        uint64_t entry = (uint64_t)exception_entries + EXCEPTION_ENTRY_BYTES * vector;
        gates[vector][0] =
            (entry & 0xFFFF) | KERNEL_CODE << 16 | gate_for_all << 40 | (entry >> 16) << 48;
        gates[vector][1] = entry >> 32;
    }
    struct __attribute__((packed)) {
        uint16_t limit;
        void *base;
    } gdt = {sizeof segments - 1, segments}, idt = {sizeof gates - 1, gates};
    __asm__ volatile("lgdt %0; lidt %1; ltr %w2"
                     :
                     : "m"(gdt), "m"(idt), "r"(TASK_STATE)
                     : "memory");
    write_msr(MSR_STAR, (uint64_t)KERNEL_CODE << 32);
    write_msr(MSR_LSTAR, (uint64_t)system_call_entry);
}

void cpu_set_thread_pointer(uint64_t address) {
    write_msr(MSR_FS_BASE, address);
}

uint64_t cpu_thread_pointer(void) {
    uint32_t low, high;
    __asm__ volatile("rdmsr" : "=a"(low), "=d"(high) : "c"(MSR_FS_BASE));
    return (uint64_t)high << 32 | low;
}

void handle_entry(struct frame *frame) {
    static const uint8_t signals[EXCEPTIONS] = {[0] = SIGFPE, [1] = SIGTRAP, [3] = SIGTRAP,
                                                [6] = SIGILL, [16] = SIGFPE, [19] = SIGFPE};
    if (frame->vector == SYSTEM_CALL) {
        system_call(frame);
        return;
    }
    uint64_t number = signals[frame->vector], address = number ? frame->rip : 0;
    if (frame->vector == PAGE_FAULT) {
        __asm__ volatile("mov %%cr2, %0" : "=r"(address));
        if (!(frame->error & PAGE_WAS_PRESENT) && memory_supply(address)) {
            return;
        }
    }
    if (frame->cs != USER_CODE) {
        reply_note("the kernel had exception ", frame->vector);
        reply_note("at instruction ", frame->rip);
        give_up("for address ", address);
    }
    signal_raise(frame, number ? number : SIGSEGV, address);
}

NORETURN void kernel_main(void) {
    cpu_set_up();
    memory_set_up();
    request_load();
    program_start();
}
