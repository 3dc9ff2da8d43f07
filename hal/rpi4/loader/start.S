/* The loader's entries and its exit. It stays at EL2 with the MMU off, and images run at EL1. */
#include "../levels.inc"

    .equ SCTLR_I, 1 << 12
    .equ CACHE_LINE, 64

    /* Cleans and invalidates an area in the data caches. Changes x0 and x1. */
    .macro flush origin, bytes
    ldr x0, =\origin
    ldr x1, =\origin + \bytes
0:  dc civac, x0
    add x0, x0, #CACHE_LINE
    cmp x0, x1
    b.lo 0b
    .endm

    .section .vectors, "ax"
    .global reset_handler
reset_handler:
    park_other_cores
    leave_el3
    adr x0, exception_table
    msr vbar_el2, x0
    ldr x0, =SCTLR_EL2_OFF | SCTLR_I
    msr sctlr_el2, x0

/* The loader keeps no state, so an image's end, an interrupt and a reset all come to this. */
restart:
    ldr x0, =SCTLR_EL1_OFF
    msr sctlr_el1, x0
    isb
    /* The loader, and the next image until its MMU is on, write past the caches. Lines that the
     * last image left would hide or overwrite that. */
    flush CODE_ORIGIN, CODE_BYTES
    flush STACK_ORIGIN, STACK_BYTES
    flush DATA_ORIGIN, DATA_BYTES
    dsb sy
    ldr x0, =link_stack_end
    mov sp, x0
    b serve

/* void enter_image(void). Interrupts go to EL2, where the image cannot mask them. */
    .global enter_image
enter_image:
    dsb sy
    ic iallu
    tlbi alle1
    dsb sy
    ldr x1, =CODE_ORIGIN
    enter_el1 x1, (HCR_RW | HCR_IMO)
    .ltorg

    .balign 2048
exception_table:
    .rept 16
    .balign 128
    b restart
    .endr

    .section .note.GNU-stack, "", %progbits
