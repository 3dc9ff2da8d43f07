/* How Thumb-2 assembly opens and closes a global function. */
    .syntax unified
    .thumb

/* Each has a section of its own, and starts on a word. Hot loops then keep to 32-bit encodings,
 * since an instruction that straddles two words can stall after a load. */
.macro function name
    .section .text.\name, "ax", %progbits
    .balign 4
    .global \name
    .type \name, %function
    .thumb_func
\name:
.endm

.macro end_function name
    .size \name, . - \name
.endm
