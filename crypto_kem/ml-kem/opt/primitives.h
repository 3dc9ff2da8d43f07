/* What the kernels on words rest on, besides dot() and inverse_ntt(). Each has a portable form in
 * this folder and a tuned one in ../m4/. */
#ifndef MLKEM_PRIMITIVES_H
#define MLKEM_PRIMITIVES_H

#include "kernels.h"

#define finish_ntt MLKEM_NAME(finish_ntt)
#define start_sponge MLKEM_NAME(start_sponge)
#define take_candidates MLKEM_NAME(take_candidates)
#define narrow_noise MLKEM_NAME(narrow_noise)

/* The last six of the NTT's seven layers. Each adds at most MLKEM_CENTRED to a magnitude, and the
 * result must be within 2^15. */
void finish_ntt(poly *f);

/* Makes a Keccak state that has absorbed a seed and then the three bytes of `tail`, and is padded
 * for a block of `rate` bytes. The tail is public, and includes SHAKE's suffix. */
void start_sponge(uint64_t state[25], const uint8_t seed[MLKEM_SEED_BYTES], uint32_t tail,
                  unsigned rate);

/* Reads 12-bit candidates from `groups` times three lanes of a public Keccak state, and appends
 * those below q at `next`. Returns the new end. It stops once it has reached `end`, and may by then
 * have written GROUP_CANDIDATES - 1 more. It needs next < end and groups > 0. */
int16_t *take_candidates(int16_t *next, const int16_t *end, uint64_t *lanes, unsigned groups);

/* SamplePolyCBD with eta = 2, on the first 128 bytes of a Keccak state. */
void narrow_noise(noise *out, uint64_t state[25]);

#endif
