/* void NAME(void *memory, void *other_memory, uint32_t turns), as in table.h. */
    .text

.macro FUNCTION name
    .balign 64
    .global \name
    .type \name, %function
\name:
.endm

/* A turn is what stands between BEGIN and END, a subtraction and a branch. The sequences change only
 * registers that the caller does not keep. */
.macro BEGIN name
    FUNCTION sequence_\name
1:
.endm

.macro END name
    subs w2, w2, #1
    b.ne 1b
    ret
    .size sequence_\name, . - sequence_\name
.endm

#define EACH_VECTOR .irp d, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27
#define EACH_SCALAR .irp d, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14

BEGIN empty
END empty

BEGIN eor
    EACH_SCALAR; eor x\d, x0, x1; .endr
END eor

BEGIN rotated_eor
    EACH_SCALAR; eor x\d, x0, x1, ror #7; .endr
END rotated_eor

BEGIN umlal
    EACH_VECTOR; umlal v\d\().4s, v30.4h, v31.4h; .endr
END umlal

BEGIN mul
    EACH_VECTOR; mul v\d\().8h, v30.8h, v31.8h; .endr
END mul

BEGIN add
    EACH_VECTOR; add v\d\().8h, v30.8h, v31.8h; .endr
END add

BEGIN chained_add
    EACH_VECTOR; add v16.8h, v16.8h, v31.8h; .endr
END chained_add

BEGIN grouped
    EACH_VECTOR; umlal v\d\().4s, v30.4h, v31.4h; .endr
    EACH_VECTOR; ushr v29.4h, v31.4h, #3; .endr
END grouped

BEGIN alternating
    EACH_VECTOR; umlal v\d\().4s, v30.4h, v31.4h; ushr v29.4h, v31.4h, #3; .endr
END alternating

BEGIN stores
    EACH_VECTOR; str q\d, [x0]; .endr
END stores

/* Follows a ring of pointers from *memory, and leaves there where it got to. */
    FUNCTION sequence_chase
    ldr x3, [x0]
1:  .rept 12
    ldr x3, [x3]
    .endr
    subs w2, w2, #1
    b.ne 1b
    str x3, [x0]
    ret
    .size sequence_chase, . - sequence_chase

/* One permutation a turn, of the state at `memory`. */
    FUNCTION sequence_keccak
    stp x19, x20, [sp, #-32]!
    str x30, [sp, #16]
    mov x19, x0
    mov w20, w2
1:  mov x0, x19
    bl KeccakF1600_StatePermute
    subs w20, w20, #1
    b.ne 1b
    ldr x30, [sp, #16]
    ldp x19, x20, [sp], #32
    ret
    .size sequence_keccak, . - sequence_keccak
