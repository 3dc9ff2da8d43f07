/* Algorithm 6 with two polynomials. s1 waits in the secret key, and each row transforms it again.
 */
#include "ct.h"
#include "secrets.h"
#include "uniform.h"

/* sample_secret holds a block of SHAKE256, on top of what the other callees need. */
CT_DEFINE_STACK_WIPE(wipe_callee_stack, MLDSA_KERNEL_STACK + 2 * SHAKE256_RATE)

typedef struct {
    poly s, t;
    uint8_t rho_prime[MLDSA_PRIVATE_SEED_BYTES];
    shake256incctx hash;
} key_secrets;

static OWN_FRAME void generate(uint8_t *pk, uint8_t *sk, const uint8_t *xi, key_secrets *v) {
    hash_key_seed(pk, sk, v->rho_prime, xi, &v->hash);
    for (size_t j = 0; j < L; j++) {
        sample_secret(&v->s, v->rho_prime, j, &v->hash);
        pack_secret(sk + MLDSA_SK_S1(j), &v->s);
    }
    for (size_t i = 0; i < K; i++) {
        memset(&v->t, 0, sizeof v->t);
        for (size_t j = 0; j < L; j++) {
            unpack_secret(&v->s, sk + MLDSA_SK_S1(j));
            ntt(&v->s, &v->s);
            entry_multiply_add(&v->t, pk, i, j, &v->s, v->hash.ctx);
        }
        inverse_ntt(&v->t);
        sample_secret(&v->s, v->rho_prime, L + i, &v->hash);
        pack_secret(sk + MLDSA_SK_S2(i), &v->s);
        pack_t(pk + MLDSA_PK_T1(i), sk + MLDSA_SK_T0(i), &v->t, &v->s);
    }
    hash_start(&v->hash, pk, MLDSA_PK_BYTES);
    hash_finish(sk + MLDSA_SK_TR, MLDSA_TR_BYTES, &v->hash);
}

int crypto_sign_seed_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    key_secrets secrets;

    generate(pk, sk, seed, &secrets);
    ct_wipe(&secrets, sizeof secrets);
    wipe_callee_stack();
    return 0;
}
