/* The challenge: its hash c_tilde, and its polynomial c. Both are public. */
#ifndef MLDSA_CHALLENGE_H
#define MLDSA_CHALLENGE_H

#include "hashes.h"
#include "hints.h"

#define finish_challenge MLDSA_NAME(finish_challenge)
#define challenge_matches MLDSA_NAME(challenge_matches)
#define sample_challenge MLDSA_NAME(sample_challenge)

/* Absorbs the verifier's polynomial i of w1. w is that row of A z - 2^d c t1, as a product, and is
 * destroyed. */
static inline void absorb_hinted_row(shake256incctx *hash, poly *w, const uint8_t *sig, size_t i) {
    inverse_ntt(w);
    use_hints(w, sig + MLDSA_SIG_H, i);
    pack_w1((uint8_t *)w, w);
    shake256_inc_absorb(hash, (const uint8_t *)w, MLDSA_W1_BYTES);
}

/* Ends the signer's H(mu || w1), and makes the result public. */
void finish_challenge(uint8_t *c_tilde, shake256incctx *hash);

/* Ends the verifier's H(mu || w1), and says whether the signature holds that value. */
int challenge_matches(const uint8_t *sig, shake256incctx *hash);

/* SampleInBall (Algorithm 29) and the NTT, with `hash` as scratch. */
void sample_challenge(poly *c_hat, const uint8_t *c_tilde, shake256incctx *hash);

#endif
