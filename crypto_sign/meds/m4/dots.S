/* void dots(fq *out, size_t out_stride, const fq *rows, size_t count, const fq *vector,
 *           size_t pairs)
 * The contract is in ../opt/primitives.h; elements are secret and within (-q, q).
 *
 * Four rows share each word of the vector, so that a burst of five loads feeds four SMLADs. The
 * steps are unrolled from the last word down, and entered at the one that the public length gives.
 * Each sum is below 2^30. Uses s0 - s2. Stack: 36 bytes. */
#include "macros.inc"

out     .req r0
entry   .req r1
rows    .req r2
count   .req r3
vector  .req lr
vword   .req r12
/* r4 - r7 hold the sums, and r8 - r11 a word of each row. */

#define BARRETT s0
#define OUT_STRIDE s1 /* in bytes */
#define PAIRS s2

.macro for_rows height, action
    \action 0, r4, r8
    .if \height > 1
        \action 1, r5, r9
    .endif
    .if \height > 2
        \action 2, r6, r10
        \action 3, r7, r11
    .endif
.endm

.macro clear row, sum, rword
    mov.w \sum, #0
.endm

.macro fetch row, sum, rword
    ldr.w \rword, [rows, #2 * MEDS_STRIDE * \row + 4 * word]
.endm

.macro accumulate row, sum, rword
    smlad \sum, \rword, vword, \sum
.endm

.macro finish row, sum, rword
    reduce \sum, r8, r9, r10
    strh.w \sum, [out]
    add.w out, out, r11
.endm

/* Points `entry` at the step for word pairs - 1. A step is 1 + 2 * height instructions. */
.macro aim height
    adr.w entry, 2f + 1
    vmov r4, PAIRS
    mov.w r5, #4 * (1 + 2 * \height)
    mls entry, r4, r5, entry
.endm

.macro group height
    for_rows \height, clear
    bx entry
    nop
    .set word, MEDS_STRIDE / 2
    .rept MEDS_STRIDE / 2
        .set word, word - 1
        ldr.w vword, [vector, #4 * word]
        for_rows \height, fetch
        for_rows \height, accumulate
    .endr
2:  vmov r9, BARRETT
    movw r10, #MEDS_Q
    vmov r11, OUT_STRIDE
    for_rows \height, finish
    add.w rows, rows, #2 * MEDS_STRIDE * \height
.endm

function dots
    push.w {r4-r11, lr}
    ldrd vector, r4, [sp, #36]
    vmov PAIRS, r4
    lsl.w r1, r1, #1
    vmov OUT_STRIDE, r1
    load_constant r4, MEDS_BARRETT
    vmov BARRETT, r4

    subs.w count, count, #4
    blo.w 3f
    aim 4
1:  group 4
    subs.w count, count, #4
    bhs.w 1b

3:  tst.w count, #2
    beq.w 4f
    aim 2
    group 2

4:  tst.w count, #1
    beq.w 5f
    aim 1
    group 1
5:  pop.w {r4-r11, pc}
end_function dots
