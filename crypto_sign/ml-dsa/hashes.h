/* The uses of H, which is SHAKE256, in Algorithms 6 to 8. Each starts the state that it is given,
 * and the caller wipes that state if it held a secret. */
#ifndef MLDSA_HASHES_H
#define MLDSA_HASHES_H

#include "core.h"

#define hash_start MLDSA_NAME(hash_start)
#define hash_finish MLDSA_NAME(hash_finish)
#define hash_key_seed MLDSA_NAME(hash_key_seed)
#define hash_mask_seed MLDSA_NAME(hash_mask_seed)
#define hash_numbered_seed MLDSA_NAME(hash_numbered_seed)
#define mu_start MLDSA_NAME(mu_start)
#define mu_start_from_pk MLDSA_NAME(mu_start_from_pk)
#define mu_restart MLDSA_NAME(mu_restart)
#define mu_of_message MLDSA_NAME(mu_of_message)

void hash_start(shake256incctx *hash, const uint8_t *in, size_t bytes);
void hash_finish(uint8_t *out, size_t bytes, shake256incctx *hash);

/* (rho, rho', K) = H(xi || k || l). rho and K go to their places in sk, and rho also to pk. */
void hash_key_seed(uint8_t *pk, uint8_t *sk, uint8_t *rho_prime, const uint8_t *xi,
                   shake256incctx *hash);

/* rho'' = H(K || rnd || mu). rnd may be NULL, which stands for zeros. */
void hash_mask_seed(uint8_t *rho_second, const uint8_t *sk, const uint8_t *rnd, const uint8_t *mu,
                    shake256incctx *hash);

/* Leaves H(seed || number) ready to be squeezed, for rho' or rho'' (Algorithms 33 and 34). */
void hash_numbered_seed(shake256incctx *hash, const uint8_t *seed, size_t number);

/* mu = H(tr || prefix || message). These two absorb all that comes before the message. */
void mu_start(shake256incctx *hash, const uint8_t *tr, const message_prefix *prefix);
void mu_start_from_pk(shake256incctx *hash, const uint8_t *pk, const message_prefix *prefix);

/* Ends the message, and starts again with mu, as verify_mu expects. */
void mu_restart(shake256incctx *hash);

/* The whole of mu, with a state of its own. */
void mu_of_message(uint8_t *mu, const uint8_t *tr, const message_prefix *prefix, const uint8_t *m,
                   size_t mlen);

#endif
