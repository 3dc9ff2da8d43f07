/* void add_quads(packed_sum *sum, const pair_word *a, const poly *b, unsigned first,
 *                unsigned count), of ../small/sums.h.
 *
 * The sum and the coefficients are secret. It uses 36 bytes of stack.
 *
 * Each pair follows algorithm 12. The old values join the products before they are reduced, times
 * 1 / MLKEM_DOT_FACTOR. No word exceeds 2 * 4095 MLKEM_NTT_BOUND + 2^26 < 2^30. ../opt/pairs.h
 * explains the product by gamma and the reduction. */
#include "function.inc"
#include "sizes.h"

#define add_quads MLKEM_NAME(add_quads)
#define zetas MLKEM_NAME(zetas)

sum       .req r0
a_at      .req r1
b_at      .req r2
table     .req r3
table_end .req r4
modulus   .req r5
q_inverse .req r6
unscale   .req r7 /* 1 / MLKEM_DOT_FACTOR mod q, and near enough to 2^15 to round with */
gamma     .req r8
a_pair    .req r9
b_pair    .req r10

/* A quad's coefficients. One that is not in use yet serves as a temporary. */
x0 .req r11
x1 .req r12
x2 .req x1
x3 .req lr

first .req table

/* `odd` holds the old pair from bit `place`. The new values, signed, end in `even` and `odd`. */
.macro add_pair even, odd, place, t
    smulwt \t, gamma, b_pair
    smlabb \t, \t, modulus, unscale /* b1 gamma, in the high half */
    sbfx \even, \odd, #\place, #12
    sbfx \odd, \odd, #\place + 12, #12
    mul \even, \even, unscale
    mul \odd, \odd, unscale
    smlatt \even, a_pair, \t, \even
    smlabb \even, a_pair, b_pair, \even
    smladx \odd, a_pair, b_pair, \odd
    mul \even, \even, q_inverse
    mul \odd, \odd, q_inverse
    smmulr \even, \even, modulus
    smmulr \odd, \odd, modulus
.endm

function add_quads
    push.w {r4-r11, lr}
    ldr.w table_end, [sp, #36] /* count */
    add.w x0, first, first, lsl #1
    add.w sum, sum, x0, lsl #1
    add.w b_at, b_at, first, lsl #3
    movw x0, #:lower16:zetas + 4 * 64
    movt x0, #:upper16:zetas + 4 * 64
    add.w table, x0, first, lsl #2
    add.w table_end, table, table_end, lsl #2
    movw modulus, #MLKEM_Q
    movw q_inverse, #:lower16:MLKEM_Q_INVERSE
    movt q_inverse, #:upper16:MLKEM_Q_INVERSE
    movw unscale, #1976 + 9 * MLKEM_Q

1:  ldr.w gamma, [table], #4
    ldr.w x1, [sum], #6
    ldr.w a_pair, [a_at], #4
    ldr.w b_pair, [b_at], #4
    add_pair x0, x1, 0, x3
    bfi x0, x1, #12, #12

    ldr x3, [sum, #-4]
    ldr.w a_pair, [a_at], #4
    ldr.w b_pair, [b_at], #4
    rsb.w gamma, gamma, #0
    add_pair x2, x3, 8, gamma
    bfi x0, x2, #24, #8
    str x0, [sum, #-6]
    lsr.w x2, x2, #8
    bfi x2, x3, #4, #12
    strh x2, [sum, #-2]

    cmp.w table, table_end
    bne.w 1b
    pop.w {r4-r11, pc}
end_function add_quads
