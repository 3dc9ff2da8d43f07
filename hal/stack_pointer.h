#ifndef HAL_STACK_POINTER_H
#define HAL_STACK_POINTER_H

/* The assembly that copies the stack pointer to operand 0. */
#if defined(__x86_64__)
#define READ_STACK_POINTER "mov %%rsp, %0"
#else
#define READ_STACK_POINTER "mov %0, sp"
#endif

#endif
