/* Buckets that are indexed by logarithms, as kernels.h describes them. The product of two variables
 * is then an addition. Nothing here is secret. */
#include "kernels.h"

_Static_assert(OV_BUCKETS *OV_BUCKET_BYTES <= INT16_MAX, "a variable holds any bucket's offset");

/* Multiplies by g, a generator of the multiplicative group. In GF(16) g = x. In GF(256) x does not
 * generate the group, and g = x + 1. */
static inline uint32_t times_generator(uint32_t word) {
    return OV_Q == 256 ? times_x(word) ^ word : times_x(word);
}

void prepare_variables(variable out[OV_N + 1], const uint8_t *s) {
    uint8_t logarithms[OV_Q];

    for (uint32_t exponent = 0, power = 1; exponent < OV_Q - 1; exponent++) {
        logarithms[power] = (uint8_t)exponent;
        power = times_generator(power);
    }
    for (size_t i = 0; i < OV_N; i++) {
        const uint32_t x = get_element(s, i);
        out[i] = x == 0 ? VARIABLE_ZERO : (variable)(logarithms[x] * OV_BUCKET_BYTES);
    }
    out[OV_N] = VARIABLE_ZERO;
}

#ifndef OV_OWN_CANCEL
int buckets_cancel(const bucket buckets[OV_BUCKETS]) {
    uint32_t total[CELL_WORDS] = {0}, any = 0;

    /* total = the sum over e of g^e * bucket e, by Horner's rule. */
    for (size_t exponent = OV_BUCKETS; exponent-- > 0;) {
        for (size_t i = 0; i < CELL_WORDS; i++) {
            total[i] = times_generator(total[i]) ^ load_cell_word(buckets[exponent].e, i);
        }
    }
    for (size_t i = 0; i < CELL_WORDS; i++) {
        any |= total[i];
    }
    return any == 0;
}
#endif
