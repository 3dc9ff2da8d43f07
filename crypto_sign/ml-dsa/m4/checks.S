/* uint32_t norm_reaches(const poly *a, int32_t bound);
 * uint32_t add_cs1(poly *y, const poly *c_pair);
 * uint32_t subtract_cs2(poly *w, const poly *c_pair);
 *
 * The contracts are in ../kernels.h. All coefficients are secret. Each function takes four at a
 * time, and returns how many failed. Stack: 36 bytes.
 *
 * |x| >= bound exactly if x + bound - 1, as an unsigned number, is at least 2 bound - 1. That
 * comparison sets the carry flag, which is added to the count. */
#include "function.inc"
#include "kernels.h"

#define POLY_BYTES (4 * MLDSA_N)

values   .req r0
pairs    .req r1
failures .req r2
offset   .req r3 /* bound - 1 */
x0       .req r4
x1       .req r5
x2       .req r6
x3       .req r7
pair0    .req r8
pair1    .req r9
span     .req r10 /* 2 bound - 1 */
step     .req r11 /* 2 gamma2 */
ratio    .req r12 /* 2^32 / (2 gamma2), rounded down */
last     .req lr  /* the end of the values */

.macro constant register, value:vararg
    movw \register, #(\value) & 0xFFFF
    movt \register, #(\value) >> 16
.endm

.macro start_counting
    mov.w failures, #0
    add.w span, offset, offset
    add.w span, span, #1
    add.w last, values, #POLY_BYTES
.endm

.macro count_if_beyond x
    add.w \x, \x, offset
    cmp.w \x, span
    adc failures, failures, #0
.endm

.macro repeat_and_return
    cmp.w values, last
    bne.w 1b
    mov.w r0, failures
    pop.w {r4-r11, pc}
.endm

function norm_reaches
    push.w {r4-r11, lr}
    sub.w offset, r1, #1
    start_counting
1:  .rept 2
        ldm.w values!, {x0, x1, x2, x3}
        .irp x, x0, x1, x2, x3
            count_if_beyond \x
        .endr
    .endr
    repeat_and_return
end_function norm_reaches

/* Runs `update` on each value, with its coefficient of the pair and its place behind `values`. */
.macro update_all update
    start_counting
1:  ldr.w pair0, [pairs]
    ldr.w pair1, [pairs, #4]
    ldr.w x1, [values, #4]
    ldr.w x2, [values, #8]
    ldr.w x3, [values, #12]
    ldr.w x0, [values], #16
    \update x0, pair0, -16
    \update x1, pair1, -12
    ldr.w pair1, [pairs, #12]
    ldr.w pair0, [pairs, #8]
    add.w pairs, pairs, #16
    \update x2, pair0, -8
    \update x3, pair1, -4
    repeat_and_return
.endm

.macro respond x, pair, place
    sbfx \pair, \pair, #0, #PAIR_SHIFT
    add.w \x, \x, \pair
    str \x, [values, #\place]
    count_if_beyond \x
.endm

function add_cs1
    push.w {r4-r11, lr}
    constant offset, MLDSA_GAMMA1 - MLDSA_BETA - 1
    update_all respond
end_function add_cs1

/* With h = round(x / (2 gamma2)), the low bits are x - 2 gamma2 h. They are one more if h < 0, since
 * x then stands for x + q, and q = 1 mod 2 gamma2. The ratio's error changes h only within 8 of an
 * odd multiple of gamma2, and there the test fails with either h, since beta > 8. */
.macro test_low_bits x, pair, place
    add.w \pair, \pair, #1 << (PAIR_SHIFT - 1)
    sub.w \x, \x, \pair, asr #PAIR_SHIFT
    str \x, [values, #\place]
    smmulr \pair, \x, ratio
    mls \x, \pair, step, \x
    add.w \x, \x, \pair, lsr #31
    count_if_beyond \x
.endm

function subtract_cs2
    push.w {r4-r11, lr}
    constant offset, MLDSA_GAMMA2 - MLDSA_BETA - 1
    constant step, 2 * MLDSA_GAMMA2
    constant ratio, 0x80000000 / MLDSA_GAMMA2
    update_all test_low_bits
end_function subtract_cs2
