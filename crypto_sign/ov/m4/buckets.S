/* void add_to_buckets(bucket buckets[], variable row, const variable *columns,
 *                     const uint8_t *cells, size_t count)
 * The contract is in ../kernels.h; nothing is secret.
 *
 * Four words of a cell and four of its bucket are loaded in one burst, and the next variable joins
 * the first. Each store stands between two XORs, where it takes one cycle. Stack: 36 bytes. */
#include "function.inc"
#include "layout.h"

base    .req r0 /* the row's own bucket */
target  .req r1
columns .req r2
cells   .req r3
column  .req r12
end     .req lr
/* r4 - r7 hold words of the bucket, and r8 - r11 words of the cell. */

#define WRAPS (OV_BUCKETS == OV_Q - 1)
#define BUCKETS_END s0

/* A cell ends with two, three or four words. */
.macro for_words action
    \action 0, r4, r8
    \action 4, r5, r9
    .if at + 8 < OV_CELL
        \action 8, r6, r10
    .endif
    .if at + 12 < OV_CELL
        \action 12, r7, r11
    .endif
.endm

.macro fetch offset, sum, word
    ldr.w \word, [cells, #at + \offset]
    ldr.w \sum, [target, #at + \offset]
.endm

.macro accumulate offset, sum, word
    eor.w \sum, \sum, \word
    str.w \sum, [target, #at + \offset]
.endm

function OV_NAME(add_to_buckets)
    push.w {r4-r11, lr}
    ldr.w end, [sp, #36]
    ldrsh.w column, [columns]
#if WRAPS
    movw r4, #OV_BUCKETS * OV_BUCKET_BYTES
    add.w r4, r4, r0
    vmov BUCKETS_END, r4
#endif
    add.w base, r0, r1
    add.w end, columns, end, lsl #1

1:  adds.w target, base, column /* carries only if the variable is zero */
    bcs.w 2f
#if WRAPS
    vmov r4, BUCKETS_END
    movw r5, #OV_BUCKETS * OV_BUCKET_BYTES
    cmp.n target, r4
    it hs
    subhs.w target, target, r5
#endif
    ldrsh column, [columns, #2]!
    .set at, 0
    .rept (OV_CELL + 15) / 16
        for_words fetch
        for_words accumulate
        .set at, at + 16
    .endr
    add.w cells, cells, #OV_CELL
    cmp.w columns, end
    bne.w 1b
    pop.w {r4-r11, pc}

2:  ldrsh column, [columns, #2]!
    add.w cells, cells, #OV_CELL
    cmp.w columns, end
    bne.w 1b
    pop.w {r4-r11, pc}
end_function OV_NAME(add_to_buckets)
