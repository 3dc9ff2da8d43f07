/* The sampler and the three hash functions. Each leaves secrets on the stack, at most
 * BIKE_HASH_STACK bytes of it, for its caller to wipe. */
#ifndef BIKE_HASHES_H
#define BIKE_HASHES_H

#include "kernels.h"

#define BIKE_HASH_STACK (512 + 64 * sizeof(void *))

#define choose_key BIKE_NAME(choose_key)
#define choose_error BIKE_NAME(choose_error)
#define mask_message BIKE_NAME(mask_message)
#define derive_secret BIKE_NAME(derive_secret)

void choose_key(uint32_t lists[2][BIKE_D], const uint8_t seed[BIKE_SEED_BYTES]);

/* H, as t positions below 2r. */
void choose_error(uint32_t list[BIKE_T], const uint8_t m[BIKE_SEED_BYTES]);

/* out = in + L(e0, e1). */
void mask_message(uint8_t out[BIKE_SEED_BYTES], const uint8_t in[BIKE_SEED_BYTES], const poly e[2]);

/* K. */
void derive_secret(uint8_t ss[BIKE_SEED_BYTES], const uint8_t m[BIKE_SEED_BYTES],
                   const uint8_t ct[BIKE_CT_BYTES]);

#endif
