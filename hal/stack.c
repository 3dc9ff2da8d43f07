/* Peak stack use, by painting. */
#include "platform.h"
#include "stack_pointer.h"

#define PAINT UINT32_C(0xDEADBEEF)

/* x86-64 lets a function keep its variables in the 128 bytes below the stack pointer. */
#if defined(__x86_64__)
#define RED_ZONE 128
#else
#define RED_ZONE 0
#endif

#define CALLER_STACK_POINTER() ((uintptr_t)__builtin_dwarf_cfa())
#define TOUCHES_FREE_STACK __attribute__((noinline, no_sanitize_address))

/* A platform whose RAM is all alike has one bank. */
#ifndef STACK_BANK_ORIGIN
#define STACK_BANK_ORIGIN platform_stack_limit()
#endif

static uintptr_t painted_for, deepest;
static volatile uint32_t *paint_end;

size_t hal_get_stack_size(void) {
    return CALLER_STACK_POINTER() - platform_stack_limit();
}

TOUCHES_FREE_STACK void hal_spraystack(void) {
    volatile uint32_t *word = (uint32_t *)platform_stack_limit();
    uintptr_t stack_pointer;
    __asm__ volatile(READ_STACK_POINTER : "=r"(stack_pointer) : : "memory");
    volatile uint32_t *end = (uint32_t *)(stack_pointer - RED_ZONE);

    painted_for = CALLER_STACK_POINTER();
    paint_end = end;
#pragma GCC unroll 16
    while (word < end) {
        *word++ = PAINT;
    }
}

TOUCHES_FREE_STACK size_t hal_checkstack(void) {
    volatile uint32_t *word = (uint32_t *)platform_stack_limit();
    volatile uint32_t *end = paint_end;
    /* Four words to a branch, since an emulator pays for every branch and the stack is large. */
    while (word + 4 <= end &&
           ((word[0] ^ PAINT) | (word[1] ^ PAINT) | (word[2] ^ PAINT) | (word[3] ^ PAINT)) == 0) {
        word += 4;
    }
    while (word < end && *word == PAINT) {
        word++;
    }
    deepest = (uintptr_t)word;
    return painted_for - deepest;
}

int hal_stack_left_bank(void) {
    return deepest < STACK_BANK_ORIGIN;
}
