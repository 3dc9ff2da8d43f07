/* Adders for sliced counters, which are held in planes: plane k has bit k of each counter.
 *
 * A pair is two bits of equal weight for each counter. add_pair() is a full adder: it adds a pair
 * to a plane, and returns the carry. add_pairs() adds two pairs, and returns the pair of carries.
 */
#ifndef QCMDPC_ADDERS_H
#define QCMDPC_ADDERS_H

#include "lanes.h"

#if LANES_BYTES == 64 || defined(__aarch64__)
/* These cores have logic on three inputs, so a full adder takes two or three instructions.
 * Compilers do not find them. */
typedef struct {
    lanes a, b;
} pair;

INLINED pair pair_of(lanes a, lanes b) {
    return (pair){a, b};
}

INLINED lanes add_pair(lanes *plane, pair p) {
#if LANES_BYTES == 64
    /* Most terms straddle two cache lines. This keeps the compiler from loading them twice. */
    __asm__("" : "+v"(p.a), "+v"(p.b));
    *plane = (lanes)TERNARY(*plane, p.a, p.b, PARITY);
    /* Taking the carry from the new plane spares a copy of the old one: a == b ? a : ~plane,
     * whose truth table is 0xd4. */
    return (lanes)TERNARY(p.a, p.b, *plane, 0xd4);
#else
    __asm__("eor %2.16b, %2.16b, %1.16b\n\t"
            "bit %1.16b, %0.16b, %2.16b\n\t"
            "eor %0.16b, %0.16b, %2.16b"
            : "+&w"(*plane), "+&w"(p.a), "+&w"(p.b));
    return p.a;
#endif
}

INLINED pair add_pairs(lanes *plane, pair p, pair q) {
    const lanes first = add_pair(plane, p);
    return pair_of(first, add_pair(plane, q));
}
#else
/* With logic on two inputs, a pair (a, b) is kept as a and a ^ b. Two full adders then take 8
 * operations instead of 10: see the block MDFA in Demenkov, Kojevnikov, Kulikov and Yaroslavtsev,
 * "New upper bounds on the Boolean circuit complexity of symmetric functions", 2010. */
typedef struct {
    lanes a, differ;
} pair;

INLINED pair pair_of(lanes a, lanes b) {
    return (pair){a, a ^ b};
}

/* The carry is the plane's old bit where the pair's bits differ, and their common value elsewhere.
 */
INLINED lanes add_pair(lanes *plane, pair p) {
    const lanes carry = *plane ^ ((p.a ^ *plane) & ~p.differ);
    *plane ^= p.differ;
    return carry;
}

/* `between` is the plane after p and before q. The carries are between ^ first and between ^
 * second. */
INLINED pair add_pairs(lanes *plane, pair p, pair q) {
    const lanes between = *plane ^ p.differ;
    const lanes first = (p.a ^ *plane) | p.differ, second = (q.a ^ between) & ~q.differ;
    pair carries = {between ^ first, first ^ second};

    *plane = between ^ q.differ;
#if defined(X86)
    /* Without this, compilers merge the tree's adders into a form that needs more registers. */
    __asm__("" : "+x"(*plane), "+x"(carries.a), "+x"(carries.differ));
#endif
    return carries;
}
#endif

/* Adds a carry to plane `first`, and ripples it through the planes above. */
INLINED void add_one(lanes planes[8], int first, lanes carry) {
    UNROLLED for (int k = first; k < 8; k++) {
        const lanes next = planes[k] & carry;
        planes[k] ^= carry;
        carry = next;
    }
}

#endif
