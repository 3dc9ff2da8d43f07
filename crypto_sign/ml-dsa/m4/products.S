/* void multiply(poly *out, const poly *a, const poly *b);
 * void multiply_add(poly *out, const poly *a, const poly *b);
 * void dot(poly *out, const poly a[L], const poly b[L]);
 *
 * The contracts are in ../kernels.h, and ../opt/products.c derives the bounds. All operands are
 * secret. Two coefficients are summed at a time, in 64 bits each, and then given Montgomery's
 * reduction. Stack: 36 bytes. */
#include "function.inc"
#include "kernels.h"

#define POLY_BYTES (4 * MLDSA_N)
#define MINUS_Q_INVERSE 0xFC7FDFFF /* -q^-1 mod 2^32 */

out       .req r0
left      .req r1
right     .req r2
out_end   .req r3
q         .req r4
q_inverse .req r5
low0      .req r6
high0     .req r7
low1      .req r8
high1     .req r9
left0     .req r10
left1     .req r11
right0    .req r12
right1    .req lr

/* Starts or continues both sums, with the factors `offset` bytes on. */
.macro term instruction, offset
    ldr.w left0, [left, #\offset]
    ldr.w left1, [left, #\offset + 4]
    ldr.w right0, [right, #\offset]
    ldr.w right1, [right, #\offset + 4]
    \instruction low0, high0, left0, right0
    \instruction low1, high1, left1, right1
.endm

/* high = (high, low) 2^-32 mod q. */
.macro reduce low, high
    mul left0, \low, q_inverse
    smlal \low, \high, left0, q
.endm

.macro advance bytes
    add.w left, left, #\bytes
    add.w right, right, #\bytes
.endm

/* The two coefficients `at` bytes on. An offset reaches only four polynomials, so a longer sum moves
 * the pointers after those. */
.macro two_coefficients at, terms, adds
    term smull, \at
    .set j, 1
    .rept \terms - 1
        term smlal, (\at + j % 4 * POLY_BYTES)
        .set j, j + 1
        .if j == 4 && \terms > 4
            advance (4 * POLY_BYTES)
        .endif
    .endr
    .if \terms > 4
        advance (-4 * POLY_BYTES)
    .endif
    reduce low0, high0
    reduce low1, high1
    .if \adds
        ldr.w left0, [out, #\at]
        ldr.w left1, [out, #\at + 4]
        add.w high0, high0, left0
        add.w high1, high1, left1
    .endif
    str.w high0, [out, #\at]
    str.w high1, [out, #\at + 4]
.endm

.macro sum_of_products name, terms, adds, unroll
function \name
    push.w {r4-r11, lr}
    movw q, #:lower16:MLDSA_Q
    movt q, #:upper16:MLDSA_Q
    movw q_inverse, #:lower16:MINUS_Q_INVERSE
    movt q_inverse, #:upper16:MINUS_Q_INVERSE
    add.w out_end, out, #POLY_BYTES
    .set step, 0
1:  .rept \unroll
        two_coefficients step, \terms, \adds
        .set step, step + 8
    .endr
    advance step
    add.w out, out, #step
    cmp.w out, out_end
    bne.w 1b
    pop.w {r4-r11, pc}
end_function \name
.endm

sum_of_products multiply, terms=1, adds=0, unroll=4
sum_of_products multiply_add, terms=1, adds=1, unroll=2
sum_of_products dot, terms=MLDSA_L, adds=0, unroll=2
