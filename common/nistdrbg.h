/* The generator behind NIST's known-answer files: SP 800-90A's CTR_DRBG on AES-256, without a
 * derivation function. It serves public test seeds only, and is not constant time. */
#ifndef NISTDRBG_H
#define NISTDRBG_H

#include <stddef.h>
#include <stdint.h>

#define NISTDRBG_SEED_BYTES 48

void nistdrbg_init(const uint8_t seed[NISTDRBG_SEED_BYTES]);

/* Each call ends by updating the state, so two short calls differ from one long one. */
void nistdrbg_generate(uint8_t *out, size_t count);

#endif
