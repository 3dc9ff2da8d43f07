/* Algorithm 6. It keeps the NTT of s1, and never stores A. */
#include "hashes.h"
#include "wipe.h"

typedef struct {
    poly s1_hat[L], s2[MLDSA_BATCH], t[MLDSA_BATCH];
    uint8_t rho_prime[MLDSA_PRIVATE_SEED_BYTES];
    shake256incctx hash;
} key_secrets;

static OWN_FRAME void generate(uint8_t *pk, uint8_t *sk, const uint8_t *xi, key_secrets *v) {
    hash_key_seed(pk, sk, v->rho_prime, xi, &v->hash);
    sample_secrets(v->s1_hat, v->rho_prime, 0, L);
    for (size_t j = 0; j < L; j++) {
        pack_secret(sk + MLDSA_SK_S1(j), &v->s1_hat[j]);
        ntt(&v->s1_hat[j], &v->s1_hat[j]);
    }
    for (size_t first = 0; first < K; first += MLDSA_BATCH) {
        memset(v->t, 0, sizeof v->t);
        matrix_multiply_add(v->t, pk, first, v->s1_hat);
        sample_secrets(v->s2, v->rho_prime, L + first, MLDSA_BATCH);
        for (size_t b = 0, i = first; b < MLDSA_BATCH; b++, i++) {
            inverse_ntt(&v->t[b]);
            pack_secret(sk + MLDSA_SK_S2(i), &v->s2[b]);
            pack_t(pk + MLDSA_PK_T1(i), sk + MLDSA_SK_T0(i), &v->t[b], &v->s2[b]);
        }
    }
    shake256(sk + MLDSA_SK_TR, MLDSA_TR_BYTES, pk, MLDSA_PK_BYTES);
}

int crypto_sign_seed_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    key_secrets secrets;

    generate(pk, sk, seed, &secrets);
    ct_wipe(&secrets, sizeof secrets);
    wipe_callee_stack();
    return 0;
}
