/* The small kernels around dot(). */
#include "kernels.h"
#include "pairs.h"

/* dot() needs nothing but the polynomials. */
void prepare_operand(operand *b) {
    (void)b;
}

void add_product(poly *f, const poly *product) {
    for (unsigned i = 0; i < MLKEM_N / 2; i += 4) {
        uint32_t sums[4], terms[4];

        load_four(sums, f->pair + i);
        load_four(terms, product->pair + i);
#pragma GCC unroll 4
        for (unsigned j = 0; j < 4; j++) {
            f->pair[i + j] =
                pair_add(sums[j], pair_times(terms[j], FRACTION(MLKEM_DOT_FACTOR_INVERSE)));
        }
    }
}
