/* The primitives of ../opt/primitives.h that handle single bits. */
#include "function.inc"
#include "layout.h"

/* void place_ones(poly *out, const uint32_t *list, size_t count, uint32_t first)
 * The entries are secret. Stack: 36 bytes.
 *
 * Three entries at a time stay in registers while the result passes. Each is a pair of words with
 * one bit set, and the index of that pair, which counts down. An IT is free after a 16-bit
 * instruction, and entries are distinct, so the 16-bit ADD serves as OR. */
at .req lr

#define OUT s0
#define OUT_END s1
#define NEXT s2
#define LIST_END s3
#define FIRST s4

/* Past the list's end, an entry lies just below `first`, and so is never reached. */
.macro take_entry index, low, high
    cmp.w r10, r11
    ite lo
    ldrlo \index, [r10], #4
    subhs \index, r12, #1
    .balign 4
    sub.w \index, \index, r12
    and.w \low, \index, #63
    eor.w \high, \low, #32
    lsl.w \low, r9, \low
    lsl.w \high, r9, \high
    lsr.w \index, \index, #6
.endm

.macro place_entry index, low, high, even, odd
    cmp \index, #pair
    itt eq
    addeq \even, \low
    addeq \odd, \high
.endm

.macro place_pair even, odd
    place_entry r0, r3, r4, \even, \odd
    place_entry r1, r5, r6, \even, \odd
    place_entry r2, r7, r8, \even, \odd
    .set pair, pair + 1
.endm

.macro place_words count
    .set pair, 0
    .rept \count / 4
        ldr.w r9, [at, #8 * pair]
        ldr.w r10, [at, #8 * pair + 4]
        ldr.w r11, [at, #8 * pair + 8]
        ldr.w r12, [at, #8 * pair + 12]
        place_pair r9, r10
        str.w r9, [at, #8 * pair - 8]
        place_pair r11, r12
        str.w r10, [at, #8 * pair - 12]
        str.w r11, [at, #8 * pair - 8]
        str.w r12, [at, #8 * pair - 4]
    .endr
    add.w at, at, #4 * \count
    sub.w r0, r0, #\count / 2
    sub.w r1, r1, #\count / 2
    sub.w r2, r2, #\count / 2
.endm

function BIKE_NAME(place_ones)
    push.w {r4-r11, lr}
    add.w r2, r1, r2, lsl #2
    vmov NEXT, LIST_END, r1, r2
    vmov FIRST, r3
    movw r1, #4 * POLY_WORDS
    add.w r1, r1, r0
    vmov OUT, OUT_END, r0, r1
    mov.w r2, #0
    mov.w r3, #0
1:  strd r2, r3, [r0], #8
    cmp.w r0, r1
    bne.w 1b

2:  vmov r10, r11, NEXT, LIST_END
    vmov r12, FIRST
    mov.w r9, #1
    take_entry r0, r3, r4
    take_entry r1, r5, r6
    take_entry r2, r7, r8
    vmov NEXT, r10
    vmov at, OUT
    place_words 4
3:  place_words 32
    vmov r9, OUT_END
    cmp.w at, r9
    bne.w 3b
    vmov r10, r11, NEXT, LIST_END
    cmp.w r10, r11
    blo.w 2b
    pop.w {r4-r11, pc}
end_function BIKE_NAME(place_ones)

/* void gather_bits(half *out, const uint32_t *whole, uint32_t first, uint32_t step)
 * The bits are secret, and their places public. Stack: 36 bytes.
 *
 * Four bits share a burst of loads. ROR reads only the low five bits of a place. */
out      .req r0
whole    .req r1
fraction .req r2
step     .req r3
modulus  .req r12
word     .req lr

.macro locate place, index
    umull \index, \place, fraction, modulus
    lsr.w \index, \place, #5
    add.w fraction, fraction, step
.endm

.macro insert place, source
    ror.w \source, \source, \place
    bfi word, \source, #bit, #1
    .set bit, bit + 1
.endm

function BIKE_NAME(gather_bits)
    push.w {r4-r11, lr}
    movw modulus, #BIKE_R
    addw r4, out, #4 * BIKE_HALF_WORDS
    vmov OUT_END, r4
1:  .set bit, 0
    .rept 8
        locate r4, r8
        locate r5, r9
        locate r6, r10
        locate r7, r11
        .irp index, r8, r9, r10, r11
            ldr.w \index, [whole, \index, lsl #2]
        .endr
        insert r4, r8
        insert r5, r9
        insert r6, r10
        insert r7, r11
    .endr
    str word, [out], #4
    vmov r4, OUT_END
    cmp.w out, r4
    bne.w 1b
    pop.w {r4-r11, pc}
end_function BIKE_NAME(gather_bits)
