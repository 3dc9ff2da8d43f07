/* What ntt.S.py provides besides inverse_ntt(). Assembly may include this file. */
#ifndef MLKEM_NEON_NTT_H
#define MLKEM_NEON_NTT_H

#include "backend.h"

#define ntt MLKEM_NAME(ntt)
#define gammas MLKEM_NAME(gammas)

#ifndef __ASSEMBLER__
/* Algorithm 9, from within q to within MLKEM_NTT_BOUND. out may be in. */
void ntt(poly *out, const poly *in);

/* Pair i of an NTT is a residue modulo X^2 - gamma_i (Algorithm 11). gammas[0][i] is gamma_i, and
 * gammas[1][i] is round(2^15 gamma_i / q). */
extern const int16_t gammas[2][MLKEM_N / 2];
#endif

#endif
