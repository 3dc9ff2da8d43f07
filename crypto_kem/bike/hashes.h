/* The sampler and the specification's hash functions H, L and K. Each leaves secrets in at most
 * BIKE_HASH_STACK bytes of stack, which its caller wipes. */
#ifndef BIKE_HASHES_H
#define BIKE_HASHES_H

#include "keccak_ways.h"
#include "kernels.h"

#ifdef KECCAK_WAYS /* the states, and the two copies that their permutation may keep */
#define BIKE_HASH_STACK (3 * sizeof(keccak_ways) + 1024)
#else
#define BIKE_HASH_STACK (512 + 64 * sizeof(void *))
#endif

#define choose_key BIKE_NAME(choose_key)
#define choose_error BIKE_NAME(choose_error)
#define mask_message BIKE_NAME(mask_message)
#define derive_secret BIKE_NAME(derive_secret)
#define mask_and_derive BIKE_NAME(mask_and_derive)

/* Draws the lists of h0 and then h1 from the output of SHAKE256 on the seed. */
void choose_key(uint32_t lists[2][BIKE_D], const uint8_t seed[BIKE_SEED_BYTES]);

/* The error H(m), as a list of t positions below 2r. A position p >= r is bit p - r of e1. */
void choose_error(uint32_t list[BIKE_T], const uint8_t m[BIKE_SEED_BYTES]);

/* out = in + L(e0, e1), where L is the first 32 bytes of SHA3-384 of e0 and e1. */
void mask_message(uint8_t out[BIKE_SEED_BYTES], const uint8_t in[BIKE_SEED_BYTES], const poly e[2]);

/* ss = K(m, ct), the first 32 bytes of SHA3-384 of m and ct. */
void derive_secret(uint8_t ss[BIKE_SEED_BYTES], const uint8_t m[BIKE_SEED_BYTES],
                   const uint8_t ct[BIKE_CT_BYTES]);

#ifdef KECCAK_WAYS
/* Given c0 in ct, writes c1 = m + L(e0, e1) after it, and then ss = K(m, ct). The two hashes run
 * side by side as far as they can. */
void mask_and_derive(uint8_t ct[BIKE_CT_BYTES], uint8_t ss[BIKE_SEED_BYTES],
                     const uint8_t m[BIKE_SEED_BYTES], const poly e[2]);
#endif

#endif
