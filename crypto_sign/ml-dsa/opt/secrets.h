/* One secret polynomial from its seed, with a hash state that the caller lends and wipes. */
#ifndef MLDSA_SECRETS_H
#define MLDSA_SECRETS_H

#include "hashes.h"
#include "kernels.h"

#define sample_secret MLDSA_NAME(sample_secret)
#define sample_mask MLDSA_NAME(sample_mask)

/* As sample_secrets and sample_masks. */
void sample_secret(poly *s, const uint8_t *rho_prime, size_t number, shake256incctx *hash);
void sample_mask(poly *y, const uint8_t *rho_second, size_t number, shake256incctx *hash);

#endif
