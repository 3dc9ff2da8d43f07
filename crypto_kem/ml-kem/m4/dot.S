/* void dot(poly *product, const poly a[k], const operand *b), of ../kernels.h.
 *
 * All coefficients are secret. It uses 36 bytes of stack.
 *
 * For each pair, algorithm 12 summed over the k terms gives
 *
 *   even = sum(a0 b0) + gamma sum(a1 b1)        odd = sum(a0 b1 + a1 b0)
 *
 * The sum of a1 b1, called `tops`, is reduced before it meets gamma, so the table holds gamma /
 * MLKEM_DOT_FACTOR. No sum exceeds 2 k 4095 MLKEM_NTT_BOUND < 2^30, as reduce_wide() in
 * ../opt/pairs.h needs. A pair's loads stand together, since each run of loads costs two cycles. */
#include "function.inc"
#include "sizes.h"

#define dot MLKEM_NAME(dot)
#define POLY (2 * MLKEM_N)
#define TABLE_BYTES 256

product   .req r0
row       .req r1
vector    .req r2
table     .req r3
gamma_q   .req r4 /* gamma / MLKEM_DOT_FACTOR in the low half, and q in the high half */
q_inverse .req r12
one_half  .req lr

/* The pairs of up to three terms. */
a_0 .req r5
b_0 .req r6
a_1 .req r7
b_1 .req r8
a_2 .req r9
b_2 .req r10

tops .req r11
#if MLKEM_K == 4 /* The terms come two at a time, so all three sums need registers. */
even .req a_2
odd  .req b_2
#else
even .req tops
odd  .req a_0
#endif

.macro load_term x, y, term
    ldr.w \x, [row, #\term * POLY]
    ldr.w \y, [vector, #\term * POLY]
.endm

/* reduce_wide(), which leaves its result in the high half. */
.macro reduce sum
    mul \sum, \sum, q_inverse
    smlatt \sum, \sum, gamma_q, one_half
.endm

/* Adds the products of the loaded terms other than the first. */
.macro add_others instruction, sum
    \instruction \sum, a_1, b_1, \sum
#if MLKEM_K == 3
    \instruction \sum, a_2, b_2, \sum
#endif
.endm

/* One pair of the product. The second of two neighbours has -gamma. */
.macro one_pair negated
#if MLKEM_K == 4
    load_term a_0, b_0, 2
    load_term a_1, b_1, 3
    smultt tops, a_0, b_0
    smulbb even, a_0, b_0
    smuadx odd, a_0, b_0
    add_others smlatt, tops
    add_others smlabb, even
    add_others smladx, odd
#elif MLKEM_K == 3
    load_term a_2, b_2, 2
#endif
    load_term a_1, b_1, 1
    ldr.w a_0, [row], #4
    ldr.w b_0, [vector], #4
#if MLKEM_K == 4
    smlatt tops, a_0, b_0, tops
#else
    smultt tops, a_0, b_0
#endif
    add_others smlatt, tops
    .if \negated
    rsb.w tops, tops, #0
    .endif
    reduce tops
#if MLKEM_K == 4
    smlatb even, tops, gamma_q, even
#else
    smultb even, tops, gamma_q
#endif
    smlabb even, a_0, b_0, even
    add_others smlabb, even
#if MLKEM_K == 4
    smladx odd, a_0, b_0, odd
#else
    smuadx odd, a_0, b_0
#endif
    add_others smladx, odd
    reduce even
    reduce odd
    pkhtb even, odd, even, asr #16
    str.w even, [product], #4
.endm

function dot
    push.w {r4-r11, lr}
    movw table, #:lower16:gammas
    movt table, #:upper16:gammas
    movw q_inverse, #:lower16:MLKEM_Q_INVERSE
    movt q_inverse, #:upper16:MLKEM_Q_INVERSE
    mov.w one_half, #0x8000
1:  ldr.w gamma_q, [table], #4
    one_pair 0
    one_pair 1
    tst.w table, #TABLE_BYTES - 1
    bne.w 1b
    pop.w {r4-r11, pc}
end_function dot

/* Entry i has gamma = 17^(2 BitRev6(i) + 1), and 1976 is 1 / MLKEM_DOT_FACTOR. The table's
 * alignment lets the loop see its end. */
    .section .rodata.dot, "a", %progbits
    .balign TABLE_BYTES
gammas:
    .set entry, 0
    .rept TABLE_BYTES / 4
    .set power, 1
    .irp place, 0, 1, 2, 3, 4, 5
    .set power, power * power % MLKEM_Q * (1 + 288 * ((entry >> \place) & 1)) % MLKEM_Q /* 289 = 17^2 */
    .endr
    .hword power * 17 * 1976 % MLKEM_Q, MLKEM_Q
    .set entry, entry + 1
    .endr
