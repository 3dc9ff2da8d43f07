/* The hint as a signature holds it: the places of at most omega ones, padded with zeros, and then
 * for each of the k polynomials how many ones there are up to its end. */
#ifndef MLDSA_HINTS_H
#define MLDSA_HINTS_H

#include "ct.h"
#include "kernels.h"

#define encode_hints MLDSA_NAME(encode_hints)
#define hints_are_well_formed MLDSA_NAME(hints_are_well_formed)
#define use_hints MLDSA_NAME(use_hints)

/* Not zero if ||c t0|| >= gamma2. Only in ML-DSA-44 can it be that large. */
static inline uint32_t ct0_is_too_large(const poly *ct0) {
    return MLDSA_TAU << (MLDSA_D - 1) < MLDSA_GAMMA2 ? 0 : norm_reaches(ct0, MLDSA_GAMMA2);
}

/* An attempt's last test. The standard lets it show that an attempt was rejected. */
static inline int hints_pass(uint32_t ct0_too_large, uint32_t ones) {
    return !ct_reveal(ct0_too_large | ct_negative(MLDSA_OMEGA - (int32_t)ones));
}

/* HintBitPack (Algorithm 20), for an attempt that was accepted. */
void encode_hints(uint8_t *encoded, const hint_bits h[K]);

/* The checks of HintBitUnpack (Algorithm 21). */
int hints_are_well_formed(const uint8_t *encoded);

/* UseHint (Algorithm 40) on polynomial i, with well-formed hints. It changes each marked
 * coefficient so that pack_w1 gives the result, and keeps |x| <= PLAIN_BOUND. */
void use_hints(poly *w, const uint8_t *encoded, size_t i);

#endif
