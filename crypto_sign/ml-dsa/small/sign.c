/* Algorithm 7 with one polynomial and a narrow w. Each attempt samples A again, and an attempt
 * that passes its other tests samples y again to test z.
 *
 * The signature's buffer holds the public c_hat while w is needed. Later it receives each
 * polynomial of z that has passed its test, and so says nothing about the key. */
#include "challenge.h"
#include "narrow.h"
#include "secrets.h"
#include "wipe.h"

typedef struct {
    union {
        narrow_poly w[K];
        struct { /* h replaces w as it is made, and the others follow */
            hint_bits h[K];
            poly c_hat, y;
        };
    };
    poly p;
    uint8_t rho_second[MLDSA_PRIVATE_SEED_BYTES];
    shake256incctx hash;
} signing_secrets;

/* Samples the mask y, and computes w = A y, a column of A at a time, and then c_tilde. */
static OWN_FRAME void commit(signing_secrets *v, uint8_t *c_tilde, const uint8_t *mu,
                             const uint8_t *rho, size_t kappa) {
    memset(v->w, 0, sizeof v->w);
    for (size_t j = 0; j < L; j++) {
        sample_mask(&v->p, v->rho_second, kappa + j, &v->hash);
        ntt(&v->p, &v->p);
        for (size_t i = 0; i < K; i++) {
            entry_multiply_add_narrow(&v->w[i], rho, i, j, &v->p, v->hash.ctx);
        }
    }
    hash_start(&v->hash, mu, MLDSA_MU_BYTES);
    for (size_t i = 0; i < K; i++) {
        from_narrow(&v->p, &v->w[i]);
        inverse_ntt(&v->p);
        to_narrow(&v->w[i], &v->p);
        pack_w1((uint8_t *)&v->p, &v->p);
        shake256_inc_absorb(&v->hash, (const uint8_t *)&v->p, MLDSA_W1_BYTES);
    }
    finish_challenge(c_tilde, &v->hash);
}

/* p = c p. The product is below q - PLAIN_BOUND in size, so its coefficients come out exact. */
static OWN_FRAME void multiply_by_c(poly *p, const poly *c_hat) {
    ntt(p, p);
    multiply(p, c_hat, p);
    inverse_ntt(p);
}

/* Tests w - c s2, turns it into h, and tests that. Like `respond`, it stops at the first polynomial
 * that fails. That may show, since the chance of failing does not depend on the key. */
static OWN_FRAME int find_hints(signing_secrets *v, const poly *c_hat, const uint8_t *sk) {
    uint32_t rejected = 0, count = 0;

    for (size_t i = 0; i < K; i++) {
        unpack_secret(&v->p, sk + MLDSA_SK_S2(i));
        multiply_by_c(&v->p, c_hat);
        if (ct_reveal(subtract_narrow_cs2(&v->w[i], &v->p))) {
            return 0;
        }
    }
    for (size_t i = 0; i < K; i++) {
        unpack_t0(&v->p, sk + MLDSA_SK_T0(i));
        multiply_by_c(&v->p, c_hat);
        rejected |= ct0_is_too_large(&v->p);
        count += make_narrow_hints(&v->h[i], &v->w[i], &v->p);
    }
    return hints_pass(rejected, count);
}

/* Computes, tests and writes z. add_cs1 takes c times a pair (see kernels.h), and s1 alone is a
 * pair whose s2 is zero. */
static OWN_FRAME int respond(signing_secrets *v, uint8_t *sig, const uint8_t *sk, size_t kappa) {
    for (size_t j = 0; j < L; j++) {
        unpack_secret(&v->p, sk + MLDSA_SK_S1(j));
        multiply_by_c(&v->p, &v->c_hat);
        sample_mask(&v->y, v->rho_second, kappa + j, &v->hash);
        if (ct_reveal(add_cs1(&v->y, &v->p))) {
            return 0;
        }
        pack_z(sig + MLDSA_SIG_Z(j), &v->y);
    }
    return 1;
}

/* This frame handles only addresses and public values, and its callees' frames are wiped. */
int sign_mu(uint8_t *sig, const uint8_t *mu, const uint8_t *rnd, const uint8_t *sk) {
    uint8_t *const z = sig + MLDSA_SIG_Z(0);
    poly *const c_hat = (poly *)(z + -(uintptr_t)z % MLDSA_POLY_ALIGNMENT);
    signing_secrets v;
    int done = 0;

    crypto_declassify(sk, MLDSA_SEED_BYTES); /* rho is part of the public key */
    hash_mask_seed(v.rho_second, sk, rnd, mu, &v.hash);
    for (size_t kappa = 0; !done && kappa < L * MLDSA_MAX_ATTEMPTS; kappa += L) {
        commit(&v, sig, mu, sk, kappa);
        sample_challenge(c_hat, sig, &v.hash);
        if (find_hints(&v, c_hat, sk)) {
            memcpy(&v.c_hat, c_hat, sizeof v.c_hat);
            done = respond(&v, sig, sk, kappa);
        }
    }
    if (done) {
        encode_hints(sig + MLDSA_SIG_H, v.h);
    }
    ct_wipe(&v, sizeof v);
    wipe_callee_stack();
    return done ? 0 : -1;
}
