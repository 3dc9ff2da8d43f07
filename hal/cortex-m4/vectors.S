/* The vector table, reset and fault entry of a Cortex-M4. Only SysTick ever interrupts. */
    .syntax unified
    .thumb

    .equ CPACR, 0xE000ED88
    .equ CPACR_FPU_ON, 0xF << 20
    .equ FPCCR, 0xE000EF34

    .section .vectors, "a"
    .word link_stack_end
    .word reset_handler
    .rept 13
    .word fault_handler
    .endr
    .word systick_handler

    .text
    .global reset_handler
    .type reset_handler, %function
reset_handler:
    ldr r0, =CPACR
    ldr r1, =CPACR_FPU_ON
    str r1, [r0]
    /* No handler that returns uses the FPU, so an exception need not stack its state. */
    ldr r0, =FPCCR
    movs r1, #0
    str r1, [r0]
    dsb
    isb
    b start_program
    .size reset_handler, . - reset_handler

/* Calls report_fault(exception frame) on a stack of its own. */
    .type fault_handler, %function
fault_handler:
    mov r0, sp
    ldr r1, =fault_stack_end
    mov sp, r1
    b report_fault
    .size fault_handler, . - fault_handler

    .weak systick_handler
    .thumb_set systick_handler, fault_handler

    .bss
    .balign 8
    .space 384
fault_stack_end:
