/* The stream from which algorithm 7 samples an entry of the matrix. */
#ifndef MLKEM_MATRIX_H
#define MLKEM_MATRIX_H

#include "fips202.h"
#include "keccakf1600.h"
#include "noise.h"

/* The groups of candidates that one permutation gives. A group is 16 times 12 bits, or 24 bytes. */
#define BLOCK_GROUPS (SHAKE128_RATE / 24)

/* Starts on entry (i, j) of A, or of its transpose. */
static inline void start_entry(uint64_t state[25], const uint8_t *rho, unsigned i, unsigned j,
                               int transposed) {
    const uint32_t indices = transposed ? i | j << 8 : j | i << 8;

    start_sponge(state, rho, indices | SHAKE_SUFFIX << 16, SHAKE128_RATE);
}

#endif
