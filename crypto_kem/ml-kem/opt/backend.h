/* The backend on 32-bit words: portable C, and the Cortex-M4 with the primitives of ../m4/. */
#ifndef MLKEM_BACKEND_H
#define MLKEM_BACKEND_H

#include <stdint.h>

#include "sizes.h"

#define MLKEM_LAYOUT 1 /* the standard's order */

/* A product by a constant is centred: its magnitude is at most (q - 1) / 2. The NTT's first layer
 * multiplies a nibble of at most 6 by zeta = 1729, and gives less than 6 * 1729 + q. Each of the
 * other six layers adds a centred product. The inverse ends with sums of at most eight of them. */
#define MLKEM_CENTRED ((MLKEM_Q - 1) / 2)
#define MLKEM_NTT_BOUND (6 * 1729 + MLKEM_Q + 6 * MLKEM_CENTRED)
#define MLKEM_DOT_BOUND (MLKEM_CENTRED + 1)
#define MLKEM_INVERSE_BOUND (8 * MLKEM_CENTRED)

/* -1 / 2^32 mod q, which reduce_wide() of pairs.h brings in, and its inverse. */
#define MLKEM_DOT_FACTOR 1400
#define MLKEM_DOT_FACTOR_INVERSE 1976

#define MLKEM_KERNEL_STACK (128 + 96 * sizeof(void *))

/* A pair is two neighbouring coefficients in a word, with the first in the low half. */
typedef uint32_t __attribute__((may_alias)) pair_word;

typedef union {
    int16_t c[MLKEM_N];
    pair_word pair[MLKEM_N / 2];
} poly;

typedef struct {
    poly p[MLKEM_K];
} operand;

/* A polynomial with coefficients in [-3, 3]. Each is stored in a nibble, with NOISE_BIAS added.
 * Pair 4 i + j is (word[i] >> 4 j) & 0x000f000f. */
#define NOISE_BIAS 3
typedef struct {
    uint32_t word[MLKEM_N / 8];
} noise;

/* Rejection sampling looks at this many candidates at a time, which fill three lanes of Keccak. */
#define GROUP_CANDIDATES 16

typedef struct {
    uint64_t state[25];
    poly row[MLKEM_K];
    noise noise; /* also takes what sampling writes past the end of the row */
    const uint8_t *rho, *seed;
    int transposed;
} sampler;

#endif
