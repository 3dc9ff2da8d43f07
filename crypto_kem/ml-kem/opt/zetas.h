/* The constants of the NTT (FIPS 203, appendix A). */
#ifndef MLKEM_ZETAS_H
#define MLKEM_ZETAS_H

#include "backend.h"

#define zetas MLKEM_NAME(zetas)

/* zetas[i] is 17^BitRev7(i) mod q, as a FRACTION of pairs.h. Pair 2 i of an NTT is a polynomial
 * modulo X^2 - gamma for gamma = zetas[64 + i], and pair 2 i + 1 is one modulo X^2 + gamma. */
extern const uint32_t zetas[MLKEM_N / 2];

#endif
