#include "challenge.h"

#include "ct.h"

void finish_challenge(uint8_t *c_tilde, shake256incctx *hash) {
    hash_finish(c_tilde, MLDSA_C_TILDE_BYTES, hash);
    /* A signature holds it. For a rejected attempt, it is a hash of a w1 that stays hidden. */
    crypto_declassify(c_tilde, MLDSA_C_TILDE_BYTES);
}

OWN_FRAME int challenge_matches(const uint8_t *sig, shake256incctx *hash) {
    uint8_t c_tilde[MLDSA_C_TILDE_BYTES];

    hash_finish(c_tilde, sizeof c_tilde, hash);
    return memcmp(c_tilde, sig, sizeof c_tilde) == 0;
}

void sample_challenge(poly *c_hat, const uint8_t *c_tilde, shake256incctx *hash) {
    uint64_t signs;
    uint8_t lane[8];
    size_t next = sizeof lane;

    memset(c_hat, 0, sizeof *c_hat);
    hash_start(hash, c_tilde, MLDSA_C_TILDE_BYTES);
    hash_finish(lane, sizeof lane, hash);
    memcpy(&signs, lane, sizeof signs);
    for (size_t i = N - MLDSA_TAU; i < N;) {
        if (next == sizeof lane) {
            shake256_inc_squeeze(lane, sizeof lane, hash);
            next = 0;
        }
        const size_t j = lane[next++];
        if (j <= i) {
            c_hat->at[i++] = c_hat->at[j];
            c_hat->at[j] = 1 - 2 * (int32_t)(signs & 1);
            signs >>= 1;
        }
    }
    ntt(c_hat, c_hat);
}
