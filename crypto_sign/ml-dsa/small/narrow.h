/* Narrow polynomials, which take three bytes a coefficient. The implementation for small stacks
 * keeps its sums in them. Any signed 24-bit value is allowed, and the forms are those of kernels.h.
 * Everything here runs in constant time. Assembly may include this file. */
#ifndef MLDSA_NARROW_H
#define MLDSA_NARROW_H

#include "uniform.h"

#define to_narrow MLDSA_NAME(to_narrow)
#define from_narrow MLDSA_NAME(from_narrow)
#define multiply_narrow MLDSA_NAME(multiply_narrow)
#define take_narrow_products MLDSA_NAME(take_narrow_products)
#define subtract_narrow_cs2 MLDSA_NAME(subtract_narrow_cs2)
#define make_narrow_hints MLDSA_NAME(make_narrow_hints)

#ifndef __ASSEMBLER__

typedef struct {
    uint8_t at[N][3];
} narrow_poly;

/* Reduces coefficients with |x| < HAT_BOUND to |x| < 0.51q. */
void to_narrow(narrow_poly *out, const poly *a);
void from_narrow(poly *out, const narrow_poly *a);

/* w = w v, which turns the hat w into a product. */
void multiply_narrow(narrow_poly *w, const poly *v);

/* As take_products, but it reduces each sum. */
size_t take_narrow_products(uint64_t *state, size_t done, narrow_poly *w, const poly *v);

/* As subtract_cs2, but from c s2 alone. */
uint32_t subtract_narrow_cs2(narrow_poly *w, const poly *cs2);

/* As make_hints. h may be the start of r. */
uint32_t make_narrow_hints(hint_bits *h, const narrow_poly *r, const poly *ct0);

/* As entry_multiply_add. */
static inline void entry_multiply_add_narrow(narrow_poly *w, const uint8_t *rho, size_t row,
                                             size_t column, const poly *v, uint64_t *state) {
    start_entry(state, rho, row, column);
    for (size_t done = 0; done < N; done = take_narrow_products(state, done, w, v)) {
        KeccakF1600_StatePermute(state);
    }
}

#endif
#endif
