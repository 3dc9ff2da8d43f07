/* Noise (algorithm 8) in the compact form of backend.h, and what can be done with that form. */
#ifndef MLKEM_NOISE_H
#define MLKEM_NOISE_H

#include "primitives.h"

#define sample_eta1 MLKEM_NAME(sample_eta1)
#define sample_eta2 MLKEM_NAME(sample_eta2)
#define ntt_of_noise MLKEM_NAME(ntt_of_noise)
#define add_noise MLKEM_NAME(add_noise)

#define SHAKE_SUFFIX 0x1fu

/* SamplePolyCBD(PRF(seed, nonce)), for each width. The state and `scratch` are overwritten. */
void sample_eta1(noise *out, uint64_t state[25], const uint8_t *seed, unsigned nonce,
                 poly *scratch);
void sample_eta2(noise *out, uint64_t state[25], const uint8_t *seed, unsigned nonce);

/* f = NTT(e), within MLKEM_NTT_BOUND. */
void ntt_of_noise(poly *f, const noise *e);

/* f = f + e, which must be within 2^15. */
void add_noise(poly *f, const noise *e);

#endif
