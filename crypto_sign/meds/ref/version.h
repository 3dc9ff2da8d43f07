/* The steps in which the versions of MEDS differ. Those that return an int return 0 on failure. */
#ifndef MEDS_REF_VERSION_H
#define MEDS_REF_VERSION_H

#include "code.h"
#include "xof.h"

#define key_attempt MEDS_NAME(key_attempt)
#define round_attempt MEDS_NAME(round_attempt)
#define round_from_response MEDS_NAME(round_from_response)
#define round_respond MEDS_NAME(round_respond)
#define round_seed MEDS_NAME(round_seed)
#define write_path MEDS_NAME(write_path)
#define seed_from_path MEDS_NAME(seed_from_path)

/* Solve on rows 0 and 1 of T * G_0, for the next T that sigma gives. Advances sigma. */
int key_attempt(matrix *a, matrix *b_inv, uint8_t sigma[MEDS_KEY_SEED_BYTES], const code *g0);

/* These two set the A and B of a round's Map. */
int round_attempt(map *f, const round_seeds *seeds, const code *g0);
int round_from_response(map *f, const uint8_t response[MEDS_RESPONSE_BYTES], const code *g);

void round_respond(uint8_t response[MEDS_RESPONSE_BYTES], const round_seeds *seeds,
                   const uint8_t *sk, size_t h);

/* sigma_i, for the signer and, where h_i = 0, for the verifier. */
void round_seed(uint8_t seed[MEDS_SEED_BYTES], const signing_seeds *signer, size_t i);
void seed_from_path(uint8_t seed[MEDS_SEED_BYTES], const uint8_t *sig, const uint8_t h[MEDS_T],
                    size_t i);

void write_path(uint8_t *path, const signing_seeds *signer, const uint8_t h[MEDS_T]);

#endif
