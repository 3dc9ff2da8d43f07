/* What the toolbox's files share. The public functions have checked every argument. */
#ifndef QCMDPC_INNER_H
#define QCMDPC_INNER_H

#include "gf2x/karatsuba.h"
#include "qcmdpc.h"

/* Loops over registers must unroll, and their helpers inline, also at -Os. */
#define UNROLLED _Pragma("GCC unroll 16")
#define INLINED static inline __attribute__((always_inline))

static inline int is_block_length(size_t r) {
    return r >= 1 && r <= QCMDPC_MAX_R;
}

static inline int is_string_length(size_t n) {
    return n >= 1 && n <= 2 * QCMDPC_MAX_R;
}

/* Clears the bits of a string from n upward. */
static inline void cut_string(uint32_t *string, size_t n) {
    for (size_t i = n / 32; i < QCMDPC_WORDS(n); i++) {
        string[i] &= i == n / 32 ? (1u << n % 32) - 1 : 0;
    }
}

/* ---- From portable/, neon/ or x86/. All are constant time. ---- */

/* Leaves for karatsuba(): n counts words of 32 bits, is even, and at most 2 * QCMDPC_MAX_BASE. */
void qcmdpc_vertical(uint32_t *product, const uint32_t *a, const uint32_t *b, size_t n);
void qcmdpc_horizontal(uint32_t *product, const uint32_t *a, const uint32_t *b, size_t n);

/* Defines one of those two by an inlined method, which counts words of 64 bits. With a constant
 * size its loops unroll, and the factors stay in registers. */
#define DEFINE_SCHOOLBOOK(name, method)                                                            \
    void name(uint32_t *product, const uint32_t *a, const uint32_t *b, size_t n) {                 \
        if (n == 2 * 4) {                                                                          \
            method(product, a, b, 4);                                                              \
        } else if (n == 2 * 2) {                                                                   \
            method(product, a, b, 2);                                                              \
        } else if (n == 2 * 8) {                                                                   \
            method(product, a, b, 8);                                                              \
        } else {                                                                                   \
            method(product, a, b, n / 2);                                                          \
        }                                                                                          \
    }

/* What QCMDPC_BIKE_LEAF stands for. */
extern const karatsuba_leaf qcmdpc_bike_leaf;

#define HASH_SLICES 8
#define HASH_BLOCK_BYTES 128
#define HASH_TAIL_BYTES 111 /* with SHA-384's 17 bytes of padding, a whole block */

/* The SHA-384 of each of the consecutive slices, whose length is HASH_TAIL_BYTES mod a block. */
void qcmdpc_hash_slices(uint8_t digests[HASH_SLICES][QCMDPC_HASH_BYTES], const uint8_t *message,
                        size_t slice_bytes);

/* ---- CountUPC in two steps, since a decoder counts twice on each syndrome ---- */

/* Whether CountUPC can take the block, with `alpha` slots left out. */
int qcmdpc_is_countable(const qcmdpc_block *h, size_t r, size_t alpha, qcmdpc_counting counting);

/* Spreads the syndrome, which means writing it with a byte for each bit and continuing it
 * cyclically, so that every rotation is consecutive bytes.
 *
 * For sliced counting the counters are cut into eight stripes of equal length, which are summed
 * side by side: bit j of byte x is then bit (x + j * stripe) mod r of s. It writes at most
 * QCMDPC_COUNT_WORK_BYTES(r) bytes. */
void qcmdpc_spread(uint8_t *spread, const uint32_t *s, size_t r, qcmdpc_counting counting);

/* These two sum the rotations of a spread syndrome, and come from portable/ or m4/. The first
 * writes counters 0 to r - 1, and the second 8 * stripe counters. Either may write more, within
 * QCMDPC_COUNTER_BYTES(r). */
void qcmdpc_sum_bytewise(uint8_t *counters, const uint8_t *spread, const qcmdpc_block *h, size_t r);
void qcmdpc_sum_sliced(uint8_t *counters, const uint8_t *spread, const qcmdpc_block *h,
                       size_t stripe);

/* CountUPC on a spread syndrome, with Reduced Weight if alpha > 0. Otherwise `offset` is not
 * used. */
void qcmdpc_count_spread(uint8_t *counters, const uint8_t *spread, const qcmdpc_block *h, size_t r,
                         size_t alpha, size_t offset, qcmdpc_counting counting);

#endif
