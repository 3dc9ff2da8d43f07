/* A sum of products of NTTs, kept in 12 bits a coefficient. Everything here is secret. */
#ifndef MLKEM_SUMS_H
#define MLKEM_SUMS_H

#include "backend.h"

#define add_quads MLKEM_NAME(add_quads)
#define add_encoded MLKEM_NAME(add_encoded)
#define unpack_sum MLKEM_NAME(unpack_sum)
#define add_sum MLKEM_NAME(add_sum)

/* A quad is four neighbouring coefficients. Algorithm 12 multiplies its first pair modulo
 * X^2 - gamma, and its second modulo X^2 + gamma, for one constant gamma. */
#define QUADS (MLKEM_N / 4)

/* It holds MLKEM_DOT_FACTOR times the sum, as dot() would give it. Coefficients are signed, and
 * within MLKEM_DOT_BOUND < 2^11. All zeros is the empty sum. */
typedef struct {
    uint8_t quad[QUADS][6];
} __attribute__((aligned(4))) packed_sum;

/* Adds a b in `count` > 0 quads from quad `first`. The pairs of a start at that quad, and are in
 * [0, 4096). b is within MLKEM_NTT_BOUND. */
void add_quads(packed_sum *sum, const pair_word *a, const poly *b, unsigned first, unsigned count);

/* Adds a b, where a is given by its ByteEncode_12. */
void add_encoded(packed_sum *sum, const uint8_t a[MLKEM_POLY_BYTES], const poly *b);

/* f = the sum, ready for inverse_ntt(). */
void unpack_sum(poly *f, const packed_sum *sum);

/* As add_product() of kernels.h. */
void add_sum(poly *f, const packed_sum *sum);

#endif
