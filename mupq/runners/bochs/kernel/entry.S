/* The ways into and out of the kernel. Each saves the program's registers as a struct frame. */
#include "kernel.h"

    .text
/* The entry of exception n is at exception_entries + EXCEPTION_ENTRY_BYTES * n. */
    .balign EXCEPTION_ENTRY_BYTES
    .global exception_entries
exception_entries:
    .set vector, 0
    .rept EXCEPTIONS
    .balign EXCEPTION_ENTRY_BYTES
    /* The CPU pushes an error code for vectors 8, 10 to 14, 17 and 21 only. */
    .if ((0x227D00 >> vector) & 1) == 0
    push $0
    .endif
    push $vector
    jmp save
    .set vector, vector + 1
    .endr

    .global system_call_entry
system_call_entry:
    mov %rsp, program_stack(%rip)
    mov $kernel_stack_top, %rsp
    push $USER_DATA
    push program_stack(%rip)
    push %r11
    push $USER_CODE
    push %rcx
    push $0
    push $SYSTEM_CALL
save:
    .irp register, rcx, rax, rdx, rbx, rbp, rsi, rdi, r15, r14, r13, r12, r11, r10, r9, r8
    push %\register
    .endr
    cld
    mov %rsp, %rdi
    call handle_entry
    mov %rsp, %rdi

    .global resume
resume:
    mov %rdi, %rsp
    .irp register, r8, r9, r10, r11, r12, r13, r14, r15, rdi, rsi, rbp, rbx, rdx, rax, rcx
    pop %\register
    .endr
    add $16, %rsp
    iretq

    .bss
    .balign 16
    .skip 16384
    .global kernel_stack_top
kernel_stack_top:
program_stack:
    .skip 8
