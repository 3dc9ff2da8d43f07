/* void product_n(fq *out, const matrix_row *x, const fq *y, const product_shape *shape), and
 * product_m. The contract is in ../opt/primitives.h; elements are secret and within (-q, q).
 *
 * SMLAD makes two products a cycle, so loads decide the speed. A strip of three rows of x is parked
 * in the FPU, where VMOV reads a word in one cycle, and meets three rows of y at a time: nine sums,
 * the largest tile that fourteen registers allow. A step then takes 17 cycles for 18 products, as
 * its loads form one burst. What the FPU cannot hold of a strip lies on the stack and joins the
 * burst. Strips and tiles of two take the remainders. Each sum is below 2^30, and is reduced once.
 *
 * Stack: 140 bytes, and 4 for each word of a strip past the 28th. */
#include "macros.inc"

/* r0 - r8 hold the sums, row by row. */
y0      .req r9
y1      .req r10
y2      .req r11
xword   .req r12
y       .req lr

#define PARKED 28 /* s0 - s27 */
#define BARRETT s28
#define OUT s29        /* of the next tile */
#define ROW_STRIDE s30 /* in bytes */
#define Y_END s31      /* of this run's tiles of three */

/* The frame, above the spilled words. */
#define STRIP_OUT (spilled + 0)
#define STRIP_X (spilled + 4)
#define Y_START (spilled + 8)
#define ROWS_LEFT (spilled + 12)
#define RUNS (spilled + 16)
#define RUNS_LEFT (spilled + 20)
#define TRIPLE_BYTES (spilled + 24) /* of y in a run's tiles of three */
#define PAIR_TILES (spilled + 28)   /* in a run: 0, 1 or 2 */
#define RUN_GAP (spilled + 32)      /* bytes of output between a run's end and the next's start */
#define FRAME (spilled + 40)

/* Copies the words of one row of the strip at r1 that lie past the FPU's share to the stack. */
.macro spill_row row
    .set in_fpu, PARKED - \row * words
    .if in_fpu < 0
        .set in_fpu, 0
    .endif
    .if in_fpu < words
        add.w r2, r1, #2 * MEDS_STRIDE * \row + 4 * in_fpu
        add.w r3, sp, #4 * (\row * words + in_fpu - PARKED)
        with_numbers vldm_range, r2, 0, (words-in_fpu-1)
        with_number vstm_range, r3, (words-in_fpu-1)
    .endif
.endm

.macro park_row row
    .set last, (\row + 1) * words - 1
    .if last >= PARKED
        .set last, PARKED - 1
    .endif
    .if \row * words <= last
        add.w r2, r1, #2 * MEDS_STRIDE * \row
        with_numbers vldm_range, r2, (\row*words), last
    .endif
.endm

.macro accumulate sum, yword
    .if word == 0
        smuad \sum, xword, \yword
    .else
        smlad \sum, xword, \yword, \sum
    .endif
.endm

/* One word of a row of x, against that word of each row of y. */
.macro row_step row, columns, sum0, sum1, sum2
    .if \row * words + word < PARKED
        with_number vmov_from, xword, (\row*words+word)
    .else
        ldr.w xword, [sp, #4 * (\row * words + word - PARKED)]
    .endif
    accumulate \sum0, y0
    accumulate \sum1, y1
    .if \columns == 3
        accumulate \sum2, y2
    .endif
.endm

/* Reduces and stores a row of the tile at r11. A store between two multiplies takes one cycle. */
.macro finish_row columns, at, sum0, sum1, sum2
    reduce \sum0, r12, r9, r10
    strh.w \sum0, [\at]
    reduce \sum1, r12, r9, r10
    strh.w \sum1, [\at, #2]
    .if \columns == 3
        reduce \sum2, r12, r9, r10
        strh.w \sum2, [\at, #4]
    .endif
.endm

.macro tile rows, columns
    .set word, 0
    .rept words
        ldr.w y0, [y, #4 * word]
        ldr.w y1, [y, #4 * (words + word)]
        .if \columns == 3
            ldr.w y2, [y, #4 * (2 * words + word)]
        .endif
        /* The last row goes first: it is the one on the stack, so its load joins the burst. */
        .if \rows == 3
            row_step 2, \columns, r6, r7, r8
        .endif
        row_step 1, \columns, r3, r4, r5
        row_step 0, \columns, r0, r1, r2
        .set word, word + 1
    .endr

    vmov r11, OUT
    vmov r9, BARRETT
    movw r10, #MEDS_Q
    finish_row \columns, r11, r0, r1, r2
    vmov r0, ROW_STRIDE
    add.w r1, r11, r0
    finish_row \columns, r1, r3, r4, r5
    .if \rows == 3
        add.w r1, r1, r0
        finish_row \columns, r1, r6, r7, r8
    .endif
    add.w y, y, #4 * words * \columns
    add.w r11, r11, #2 * \columns
    vmov OUT, r11
.endm

/* All of y against the next `rows` rows of x. Leaves the rows still to do in r0. */
.macro strip rows
    ldrd r0, r1, [sp, #STRIP_OUT]
    vmov r2, ROW_STRIDE
    vmov OUT, r0
    .if \rows == 3
        add.w r0, r0, r2
    .endif
    add.w r0, r0, r2, lsl #1
    add.w r2, r1, #2 * MEDS_STRIDE * \rows
    strd r0, r2, [sp, #STRIP_OUT]
    spill_row 1
    .if \rows == 3
        spill_row 2
        park_row 2
    .endif
    park_row 1
    park_row 0
    ldr.w y, [sp, #Y_START]
    ldr.w r1, [sp, #RUNS]

1:  /* a run; r1 counts them */
    ldr.w r0, [sp, #TRIPLE_BYTES]
    str.w r1, [sp, #RUNS_LEFT]
    cmp.w r0, #0
    beq.w 3f
    add.w r0, r0, y
    vmov Y_END, r0
2:  tile \rows, 3
    vmov r0, Y_END
    cmp.w y, r0
    bne.w 2b

3:  ldr.w r0, [sp, #PAIR_TILES]
    cmp.w r0, #0
    beq.w 5f
4:  vmov Y_END, r0 /* now the tiles left */
    tile \rows, 2
    vmov r0, Y_END
    subs.w r0, r0, #1
    bne.w 4b

5:  ldr.w r2, [sp, #RUN_GAP]
    ldr.w r1, [sp, #RUNS_LEFT]
    ldr.w r0, [sp, #ROWS_LEFT]
    add.w r11, r11, r2
    vmov OUT, r11
    subs.w r1, r1, #1
    bne.w 1b
    sub.w r0, r0, #\rows
    str.w r0, [sp, #ROWS_LEFT]
.endm

.macro product name, length
    .set words, \length / 2
    .set spilled, 0
    .if 3 * words > PARKED
        .set spilled, (3 * words - PARKED + 1) / 2 * 8
    .endif

function \name
    push.w {r4-r11, lr}
    vpush {s16-s31}
    sub.w sp, sp, #FRAME
    ldm.w r3, {r3-r7} /* rows, count, runs, row_stride, run_stride */
    add.w r12, sp, #STRIP_OUT
    stm.w r12, {r0-r3, r5}
    sub.w r7, r7, r4
    lsl.w r7, r7, #1
    lsl.w r6, r6, #1
    vmov ROW_STRIDE, r6
    load_constant r0, MEDS_BARRETT
    vmov BARRETT, r0

    /* count = 3 * triples + 2 * pairs, so pairs = 3 * ceil(count / 3) - count. Multiplying by
     * ceil(2^16 / 3) divides any count below 2^15. */
    movw r0, #21846
    add.w r1, r4, #2
    mul r1, r1, r0
    lsr.w r1, r1, #16
    add.w r1, r1, r1, lsl #1
    sub.w r1, r1, r4
    sub.w r4, r4, r1, lsl #1
    mov.w r0, #4 * words
    mul r0, r0, r4
    strd r0, r1, [sp, #TRIPLE_BYTES]
    str.w r7, [sp, #RUN_GAP]
    mov.w r0, r3

6:  /* Two or four rows left go in pairs. */
    cmp.w r0, #4
    beq.w 7f
    cmp.w r0, #2
    beq.w 7f
    strip 3
    cmp.w r0, #0
    bne.w 6b
    b.w 8f
7:  strip 2
    cmp.w r0, #0
    bne.w 7b

8:  add.w sp, sp, #FRAME
    vpop {s16-s31}
    pop.w {r4-r11, pc}
end_function \name
.endm

    product product_n, MEDS_STRIDE
#if MEDS_DEPTH != MEDS_STRIDE
    product product_m, MEDS_DEPTH
#endif
