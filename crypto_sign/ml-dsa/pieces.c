#include "pieces.h"

#include "ct.h"
#include "hashes.h"
#include "randombytes.h"

static int is_open(const mldsa_state *state) {
    return state->sk != NULL || state->pk != NULL;
}

static void close_state(mldsa_state *state) {
    ct_wipe(state, sizeof *state);
}

int mldsa_sign_init(mldsa_state *state, const uint8_t *ctx, size_t ctxlen, const uint8_t *sk) {
    message_prefix prefix;

    close_state(state);
    if (message_prefix_pure(&prefix, ctx, ctxlen) != 0) {
        return -1;
    }
    mu_start(&state->hash, sk + MLDSA_SK_TR, &prefix);
    state->sk = sk;
    return 0;
}

int mldsa_verify_init(mldsa_state *state, const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    message_prefix prefix;

    close_state(state);
    if (message_prefix_pure(&prefix, ctx, ctxlen) != 0) {
        return -1;
    }
    mu_start_from_pk(&state->hash, pk, &prefix);
    state->pk = pk;
    return 0;
}

int mldsa_update(mldsa_state *state, const uint8_t *m, size_t mlen) {
    if (!is_open(state)) {
        return -1;
    }
    shake256_inc_absorb(&state->hash, m, mlen);
    return 0;
}

int mldsa_mu_final(mldsa_state *state, uint8_t *mu) {
    if (!is_open(state)) {
        return -1;
    }
    hash_finish(mu, MLDSA_MU_BYTES, &state->hash);
    close_state(state);
    return 0;
}

int mldsa_sign_final(mldsa_state *state, uint8_t *sig, size_t *siglen) {
    uint8_t mu[MLDSA_MU_BYTES], rnd[CRYPTO_RNDBYTES];
    int status = -1;

    *siglen = 0;
    if (state->sk != NULL && randombytes(rnd, sizeof rnd) == 0) {
        hash_finish(mu, sizeof mu, &state->hash);
        status = crypto_sign_signature_extmu(sig, siglen, mu, rnd, state->sk);
    }
    ct_wipe(rnd, sizeof rnd);
    close_state(state);
    return status;
}

int mldsa_verify_final(mldsa_state *state, const uint8_t *sig, size_t siglen) {
    int status = -1;

    if (state->pk != NULL && siglen == CRYPTO_BYTES) {
        mu_restart(&state->hash);
        status = verify_mu(sig, &state->hash, state->pk);
    }
    close_state(state);
    return status;
}
