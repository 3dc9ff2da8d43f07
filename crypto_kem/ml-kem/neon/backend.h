/* The backend for AArch64 NEON. ../kernels.h says what these values mean. */
#ifndef MLKEM_BACKEND_H
#define MLKEM_BACKEND_H

#include "sizes.h"

#define MLKEM_LAYOUT 2 /* the standard's order, aligned for vectors */

/* ntt.S.py proves the first two. In dot(), a sum of 2 k <= 8 products is divided by 2^16, and
 * Montgomery's reduction adds at most q / 2. */
#define MLKEM_NTT_BOUND 18290
#define MLKEM_INVERSE_BOUND MLKEM_Q
#define MLKEM_DOT_BOUND (8 * 4096 * MLKEM_NTT_BOUND / 65536 + (MLKEM_Q + 1) / 2)

#define MLKEM_DOT_FACTOR 169 /* 2^-16 mod q */

/* Most of it holds the four Keccak states of shake_streams.c. */
#define MLKEM_KERNEL_STACK 2304

#ifndef __ASSEMBLER__
#include <stdint.h>

typedef struct {
    int16_t c[MLKEM_N];
} __attribute__((aligned(16))) poly;

typedef struct {
    poly p[MLKEM_K];
    int16_t twisted[MLKEM_K][MLKEM_N / 2]; /* each pair's second coefficient times its gamma */
} operand;

/* All of the matrix and all of the noise are drawn at the start, four streams at a time. */
typedef struct {
    union {
        poly matrix[MLKEM_K][MLKEM_K];
        poly row[MLKEM_K]; /* row 0 has been read by the time that the logic writes here */
    };
    uint8_t noise_bytes[2 * MLKEM_K + 1][64 * MLKEM_ETA1];
    unsigned ntts;
} sampler;

#endif
#endif
