/* What each implementation provides, besides crypto_sign_seed_keypair. The other calls of api.h
 * and pieces.h only hash the message and come here. */
#ifndef MLDSA_CORE_H
#define MLDSA_CORE_H

#include "api.h"
#include "fips202.h"

#define sign_mu MLDSA_NAME(sign_mu)
#define verify_mu MLDSA_NAME(verify_mu)

enum { N = MLDSA_N, Q = MLDSA_Q, K = MLDSA_K, L = MLDSA_L };

/* Keeps a function's frame apart from its caller's, to save stack or so that it can be wiped. */
#define OWN_FRAME __attribute__((noinline))

/* Algorithm 7, once mu is known. It fails only after MLDSA_MAX_ATTEMPTS, and wipes the stack that
 * it used. rnd may be NULL, which stands for zeros. */
int sign_mu(uint8_t *sig, const uint8_t *mu, const uint8_t *rnd, const uint8_t *sk);

/* Algorithm 8, once mu is known. `hash` has absorbed mu alone, and goes on to absorb w1. */
int verify_mu(const uint8_t *sig, shake256incctx *hash, const uint8_t *pk);

#endif
