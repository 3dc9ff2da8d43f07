/* What the Cortex-M4 kernels share. */
#include "field.h"
#include "primitives.h"

    .syntax unified
    .thumb

/* Opens a global function in a section of its own. Loops use 32-bit encodings throughout and start
 * on a word, since an instruction that straddles two words can stall after a load. */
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

.macro load_constant reg, value
    movw \reg, #(\value) & 0xFFFF
    movt \reg, #(\value) >> 16
.endm

/* sum = fq_reduce(sum), as in field.h */
.macro reduce sum, quotient, barrett, modulus
    smmulr \quotient, \sum, \barrett
    mls \sum, \quotient, \modulus, \sum
.endm

.macro vmov_from reg, index
    vmov \reg, s\index
.endm

.macro vldm_range base, first, last
    vldm \base, {s\first-s\last}
.endm

.macro vstm_range base, last
    vstm \base, {s0-s\last}
.endm

/* Runs a macro with its last arguments evaluated, which turns them into register numbers. */
.macro with_number name, reg, value
    .altmacro
    \name \reg, %(\value)
    .noaltmacro
.endm

.macro with_numbers name, reg, first, last
    .altmacro
    \name \reg, %(\first), %(\last)
    .noaltmacro
.endm
