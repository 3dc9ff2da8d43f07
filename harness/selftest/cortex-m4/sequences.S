/* void NAME(void *memory, void *other_memory, uint32_t turns), as in table.h. A turn is eight copies
 * of a body, a subtraction and a branch. Every body is whole words long, so all start aligned.
 * In a body, r0 is `memory`, whose first word holds its address; r6 is `other_memory`; r1 is 0. */
    .syntax unified
    .thumb
    .text

.macro FUNCTION name
    .balign 4
    .global \name
    .type \name, %function
\name:
.endm

.macro SEQUENCE name, body:vararg
    FUNCTION sequence_\name
    push {r4-r8, lr}
    mov r8, r2
    mov r6, r1
    movs r1, #0
    movs r7, #7
    .balign 4
1:  .rept 8
    .irp instruction, \body
    \instruction
    .endr
    .endr
    subs.w r8, r8, #1
    bne.w 1b
    pop {r4-r8, pc}
    .size sequence_\name, . - sequence_\name
.endm

/* `adds r5, #1` keeps one copy's accesses apart from the next's. */
SEQUENCE empty, ""
SEQUENCE multiply, "mla r3, r7, r7, r3", "umlal r4, r5, r7, r7", "smlad r2, r7, r7, r2"
SEQUENCE dependent, "ldr r2, [r0]", "ldr r3, [r2]", "adds r5, #1", "adds r5, #1"
SEQUENCE load_store, "ldr r2, [r0]", "str r2, [r0, #4]", "adds r5, #1", "adds r5, #1"
SEQUENCE indexed_store, "str r2, [r6, r1]", "adds r5, #1"
SEQUENCE write_back, "mov r4, r6", "adds r5, #1", "str r2, [r4], #4", "str r2, [r4], #4"
SEQUENCE fresh_address, "adds r5, #1", "mov r4, r0", "ldr r2, [r4]", "adds r5, #1"
SEQUENCE literal, "ldr r2, [pc, #0]", "adds r5, #1"
SEQUENCE branch, "b.n . + 4", "nop"
SEQUENCE straddled_target, "b.n . + 6", "nop", "nop", "add.w r5, r5, #1", "adds r5, #1"
SEQUENCE folded_it, "cmp r1, #0", "it eq", "addeq r5, #1", "adds r5, #1"
SEQUENCE straddling, "ldr r2, [r0]", "add.w r3, r3, #1", "add.w r4, r4, #1", "add.w r5, r5, #1", \
    "adds r5, #1"
SEQUENCE straddling_loads, "adds r5, #1", "ldr.w r2, [r0]", "ldr.w r3, [r0, #4]", "adds r5, #1"
SEQUENCE divide, "udiv r2, r0, r7"
SEQUENCE fpu_moves, "vmov s0, s1, r2, r3", "vmov r4, s2"
SEQUENCE unaligned, "ldr.w r2, [r0, #1]", "adds r5, #1", "adds r5, #1"

SEQUENCE loads, "ldr r2, [r0]", "ldr r3, [r0, #4]", "ldr r4, [r0, #8]", "adds r5, #1"
SEQUENCE multiple, "ldm r0, {r2-r5}"
SEQUENCE stores, "str r2, [r0, #4]", "str r3, [r0, #8]", "str r4, [r0, #12]", "adds r5, #1"
SEQUENCE alternating, "ldr r2, [r6]", "ldr r3, [r0]", "ldr r4, [r6]", "adds r5, #1"

/* One permutation a turn. The state starts at `memory`, and the stack ends there, so that both lie
 * in the bank under test. */
    FUNCTION sequence_keccak
    push {r4-r6, lr}
    mov r4, r0
    mov r5, r2
    mov r6, sp
    mov sp, r0
    .balign 4
1:  mov r0, r4
    subs r5, #1
    bl KeccakF1600_StatePermute
    cmp r5, #0
    bne 1b
    mov sp, r6
    pop {r4-r6, pc}
    .size sequence_keccak, . - sequence_keccak
