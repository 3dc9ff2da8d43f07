/* The small kernels around dot(). */
#include "kernels.h"
#include "pairs.h"

/* dot() needs nothing but the polynomials. */
void prepare_operand(operand *b) {
    (void)b;
}

void add_product(poly *f, const poly *product) {
#pragma GCC unroll 4
    for (unsigned i = 0; i < MLKEM_N / 2; i++) {
        const uint32_t sum = f->pair[i], term = product->pair[i];

        f->pair[i] = pair_add(sum, pair_times(term, FRACTION(MLKEM_DOT_FACTOR_INVERSE)));
    }
}
