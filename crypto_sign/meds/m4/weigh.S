/* void weigh_blocks(matrix *out, const fq weights[MEDS_DEPTH], const fq blocks[][][])
 * The contract is in ../opt/primitives.h; the weights are secret, and all is within (-q, q).
 *
 * Here the summed index is not the contiguous one, so each SMLA makes one product. A burst of four
 * loads feeds eight sums, and the weights are parked in the FPU. Stack: 100 bytes. */
#include "macros.inc"

/* r0 - r7 hold the sums, and r8 - r11 the words that they take from a row. */
pair    .req r12
at      .req lr

#define WORDS (MEDS_DEPTH / 2)
#define BARRETT s28
#define OUT s29     /* of the next tile */
#define COLUMN s30  /* where this block's outputs start */
#define OUT_END s31

.macro fetch offset, word, low, high
    ldr.w \word, [at, #2 * MEDS_DEPTH * (row - 1) + 4 * \offset]
.endm

.macro multiply_add offset, word, low, high
    .if row == 1
        smulbt \low, \word, pair
        smultt \high, \word, pair
    .elseif row % 2
        smlabt \low, \word, pair, \low
        smlatt \high, \word, pair, \high
    .else
        smlabb \low, \word, pair, \low
        smlatb \high, \word, pair, \high
    .endif
.endm

.macro finish offset, word, low, high
    reduce \low, r8, r9, r10
    strh.w \low, [r11, #2 * MEDS_STRIDE * (2 * \offset)]
    reduce \high, r8, r9, r10
    strh.w \high, [r11, #2 * MEDS_STRIDE * (2 * \offset + 1)]
.endm

.macro for_words width, action
    \action 0, r8, r0, r1
    .if \width > 1
        \action 1, r9, r2, r3
    .endif
    .if \width > 2
        \action 2, r10, r4, r5
    .endif
    .if \width > 3
        \action 3, r11, r6, r7
    .endif
.endm

.macro tile width
    .set row, 1
    .rept MEDS_M - 1
        for_words \width, fetch
        .if row == 1 || row % 2 == 0
            with_number vmov_from, pair, (row/2)
        .endif
        for_words \width, multiply_add
        .set row, row + 1
    .endr
    vmov r11, OUT
    vmov r9, BARRETT
    movw r10, #MEDS_Q
    for_words \width, finish
    add.w at, at, #4 * \width
    addw r11, r11, #2 * MEDS_STRIDE * 2 * \width
    vmov OUT, r11
.endm

function weigh_blocks
    push.w {r4-r11, lr}
    vpush {s16-s31}
    with_numbers vldm_range, r1, 0, (WORDS-1)
    load_constant r3, MEDS_BARRETT
    vmov BARRETT, r3
    add.w r3, r0, #2 * MEDS_N
    vmov OUT_END, r3
    mov.w at, r2

1:  vmov COLUMN, r0
    vmov OUT, r0
2:  tile 4
    vmov r0, COLUMN
    addw r1, r0, #2 * MEDS_STRIDE * 8 * (WORDS / 4)
    cmp.w r1, r11
    bne.w 2b
    .if WORDS % 4
        tile (WORDS%4)
    .endif
    addw at, at, #2 * MEDS_DEPTH * (MEDS_M - 2)
    vmov r0, COLUMN
    vmov r1, OUT_END
    add.w r0, r0, #2
    cmp.w r0, r1
    bne.w 1b

    vpop {s16-s31}
    pop.w {r4-r11, pc}
end_function weigh_blocks
