/* Reset and exception entry at EL1. The program runs on SP_EL0, so SP_EL1 is the handlers' own.
 * A platform that may start above EL1 names the code that steps down in PLATFORM_ENTRY. */

    .equ CPACR_FPEN, 3 << 20
    /* The thread pointer lies this far before the thread-local data. */
    .equ THREAD_CONTROL_BYTES, 16

    .section .vectors, "ax"
    .global reset_handler
    .type reset_handler, %function
reset_handler:
#ifdef PLATFORM_ENTRY
#include PLATFORM_ENTRY
#endif
    ldr x0, =fault_stack_end
    mov sp, x0
    msr spsel, #0
    ldr x0, =link_stack_end
    mov sp, x0
    adr x0, exception_table
    msr vbar_el1, x0
    mov x0, #CPACR_FPEN
    msr cpacr_el1, x0
    ldr x0, =link_tls_start - THREAD_CONTROL_BYTES
    msr tpidr_el0, x0
    isb
    bl platform_map_memory
    b start_program
    .size reset_handler, . - reset_handler
    .ltorg

    .balign 2048
exception_table:
    .rept 16
    .balign 128
    b report_fault
    .endr

    .bss
    .balign 16
    .space 4096
fault_stack_end:

    .section .note.GNU-stack, "", %progbits
