/* RejNTTPoly (Algorithm 30), straight from a Keccak state. A block of SHAKE128 holds 56
 * candidates of 23 bits, and those below q are accepted as coefficients of an entry of A.
 *
 * Each take_ function reads one block. `done` < 256 coefficients were accepted before it, and it
 * returns the new number, stopping at 256. The state is public. */
#ifndef MLDSA_UNIFORM_H
#define MLDSA_UNIFORM_H

#include "kernels.h"

#define start_entry MLDSA_NAME(start_entry)
#define take_coefficients MLDSA_NAME(take_coefficients)
#define take_products MLDSA_NAME(take_products)

#ifndef __ASSEMBLER__
#include "keccakf1600.h"

/* Absorbs and pads rho || column || row. The state is then permuted before each block. */
void start_entry(uint64_t *state, const uint8_t *rho, size_t row, size_t column);

/* Stores them. */
size_t take_coefficients(uint64_t *state, size_t done, poly *a);

/* Multiplies them by those of the hat v, and adds less than 0.52q to each of the product w. */
size_t take_products(uint64_t *state, size_t done, poly *w, const poly *v);

/* Adds one entry of A times v to w, with `state` as scratch. */
static inline void entry_multiply_add(poly *w, const uint8_t *rho, size_t row, size_t column,
                                      const poly *v, uint64_t *state) {
    start_entry(state, rho, row, column);
    for (size_t done = 0; done < N; done = take_products(state, done, w, v)) {
        KeccakF1600_StatePermute(state);
    }
}

#endif
#endif
