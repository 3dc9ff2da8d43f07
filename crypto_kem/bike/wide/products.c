/* Products with a key or an error. Their few ones are ignored: with a carry-less multiplier, a
 * dense product is about as fast as a sum of rotations, or faster. */
#include "kernels.h"

void prepare_factor(factor *out, const uint32_t list[BIKE_D]) {
    set_positions(out, list, BIKE_D, 0);
}

void add_product(poly *out, const poly *a, const factor *h, product_work *work) {
    limb *const product = work->product.l;

    clmul_multiply(product, a->l, h->l, LIMBS, work->scratch);
    clmul_reduce(product, product, BIKE_R);
    for (size_t i = 0; i < LIMBS; i++) {
        out->l[i] ^= product[i];
    }
}

void add_error_product(poly *out, const poly *a, const uint32_t list[BIKE_T], const poly *e1,
                       error_work *work) {
    (void)list;
    add_product(out, a, e1, work);
}
