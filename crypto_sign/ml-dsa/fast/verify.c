/* Algorithm 8. It keeps the NTT of z. With a plain key it never stores A. */
#include "challenge.h"
#include "expanded.h"
#include "hints.h"

typedef struct {
    poly z_hat[L], c_hat;
} decoded_signature;

/* Returns whether the hints are well formed and z is small. */
static OWN_FRAME int decode(decoded_signature *out, const uint8_t *sig) {
    shake256incctx scratch;

    if (!hints_are_well_formed(sig + MLDSA_SIG_H)) {
        return 0;
    }
    for (size_t j = 0; j < L; j++) {
        unpack_z(&out->z_hat[j], sig + MLDSA_SIG_Z(j));
        if (norm_reaches(&out->z_hat[j], MLDSA_GAMMA1 - MLDSA_BETA)) {
            return 0;
        }
        ntt(&out->z_hat[j], &out->z_hat[j]);
    }
    sample_challenge(&out->c_hat, sig, &scratch);
    return 1;
}

static void expand_t1(poly *t1_hat, const uint8_t *pk, size_t i) {
    unpack_t1(t1_hat, pk + MLDSA_PK_T1(i));
    ntt(t1_hat, t1_hat);
}

int verify_mu(const uint8_t *sig, shake256incctx *hash, const uint8_t *pk) {
    decoded_signature decoded;
    poly w[MLDSA_BATCH];

    if (!decode(&decoded, sig)) {
        return -1;
    }
    for (size_t first = 0; first < K; first += MLDSA_BATCH) {
        for (size_t b = 0; b < MLDSA_BATCH; b++) {
            expand_t1(&w[b], pk, first + b);
            multiply(&w[b], &decoded.c_hat, &w[b]);
        }
        matrix_multiply_add(w, pk, first, decoded.z_hat);
        for (size_t b = 0; b < MLDSA_BATCH; b++) {
            absorb_hinted_row(hash, &w[b], sig, first + b);
        }
    }
    return challenge_matches(sig, hash) ? 0 : -1;
}

void mldsa_expand_public_key(mldsa_expanded_public_key *key, const uint8_t *pk) {
    ct_wipe(&key->tag, sizeof key->tag);
    sample_matrix(key->a_hat, pk);
    for (size_t i = 0; i < K; i++) {
        expand_t1(&key->t1_hat[i], pk, i);
    }
    shake256(key->tr, sizeof key->tr, pk, MLDSA_PK_BYTES);
    key->tag = MLDSA_KEY_TAG;
}

int mldsa_verify_expanded_extmu(const uint8_t *sig, size_t siglen, const uint8_t *mu,
                                const mldsa_expanded_public_key *key) {
    decoded_signature decoded;
    shake256incctx hash;
    poly w;

    if (key->tag != MLDSA_KEY_TAG || siglen != CRYPTO_BYTES || !decode(&decoded, sig)) {
        return -1;
    }
    hash_start(&hash, mu, MLDSA_MU_BYTES);
    for (size_t i = 0; i < K; i++) {
        dot(&w, key->a_hat[i], decoded.z_hat);
        multiply_add(&w, &decoded.c_hat, &key->t1_hat[i]);
        absorb_hinted_row(&hash, &w, sig, i);
    }
    return challenge_matches(sig, &hash) ? 0 : -1;
}

int mldsa_verify_expanded(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                          const uint8_t *ctx, size_t ctxlen, const mldsa_expanded_public_key *key) {
    message_prefix prefix;
    uint8_t mu[MLDSA_MU_BYTES];

    if (message_prefix_pure(&prefix, ctx, ctxlen) != 0) {
        return -1;
    }
    mu_of_message(mu, key->tr, &prefix, m, mlen);
    return mldsa_verify_expanded_extmu(sig, siglen, mu, key);
}
