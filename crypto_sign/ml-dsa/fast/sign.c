/* Algorithm 7, with A and the secrets' NTTs kept for all attempts. */
#include "challenge.h"
#include "expanded.h"
#include "hints.h"
#include "wipe.h"

typedef struct {
    poly y[L], w[K], c_hat;
    /* Only the commitment needs y_hat, and only what follows it needs the others. */
    union {
        poly y_hat[L];
        struct {
            poly product;
            hint_bits h[K];
        };
    };
    uint8_t rho_second[MLDSA_PRIVATE_SEED_BYTES], c_tilde[MLDSA_C_TILDE_BYTES];
    uint8_t w1[MLDSA_W1_BYTES];
    shake256incctx hash;
} signing_secrets;

/* A plain or an expanded key. About one attempt in a signature reads t0, so a plain key leaves it
 * packed: then t0_hat is NULL, and sk is the whole key. */
typedef struct {
    const mldsa_signing_tables *tables;
    const poly *t0_hat;
    const uint8_t *sk;
} signing_key;

static OWN_FRAME void expand_tables(mldsa_signing_tables *tables, const uint8_t *sk) {
    crypto_declassify(sk, MLDSA_SEED_BYTES); /* rho is part of the public key */
    sample_matrix(tables->a_hat, sk);
    for (size_t i = 0; i < K; i++) {
        /* s1 may be shorter than s2. Its first polynomial then fills the gap, and is not used. */
        poly *pair = &tables->pairs_hat[i];
        unpack_secret_pair(pair, sk + MLDSA_SK_S1(i < L ? i : 0), sk + MLDSA_SK_S2(i));
        ntt(pair, pair);
    }
}

static void expand_t0(poly *t0_hat, const uint8_t *sk, size_t i) {
    unpack_t0(t0_hat, sk + MLDSA_SK_T0(i));
    ntt(t0_hat, t0_hat);
}

/* Samples the mask y, and computes w = A y and the challenge c. */
static void commit(signing_secrets *v, const signing_key *key, const uint8_t *mu, size_t kappa) {
    sample_masks(v->y, v->rho_second, kappa, L);
    for (size_t j = 0; j < L; j++) {
        ntt(&v->y_hat[j], &v->y[j]);
    }
    hash_start(&v->hash, mu, MLDSA_MU_BYTES);
    for (size_t i = 0; i < K; i++) {
        dot(&v->w[i], key->tables->a_hat[i], v->y_hat);
        inverse_ntt(&v->w[i]);
        pack_w1(v->w1, &v->w[i]);
        shake256_inc_absorb(&v->hash, v->w1, sizeof v->w1);
    }
    finish_challenge(v->c_tilde, &v->hash);
    sample_challenge(&v->c_hat, v->c_tilde, &v->hash);
}

/* The product is below q - PLAIN_BOUND in size, so its coefficients come out exact. */
static void multiply_by_c(signing_secrets *v, const poly *factor_hat) {
    multiply(&v->product, &v->c_hat, factor_hat);
    inverse_ntt(&v->product);
}

/* Turns y into z and w into w - c s2, and says whether both pass. It stops at the first polynomial
 * that fails. That may show, since the chance of failing does not depend on the key. */
static int respond(signing_secrets *v, const signing_key *key) {
    for (size_t i = 0; i < K; i++) {
        multiply_by_c(v, &key->tables->pairs_hat[i]);
        if (ct_reveal(subtract_cs2(&v->w[i], &v->product)) ||
            (i < L && ct_reveal(add_cs1(&v->y[i], &v->product)))) {
            return 0;
        }
    }
    return 1;
}

/* Computes h, and says whether it passes. */
static int find_hints(signing_secrets *v, const signing_key *key) {
    uint32_t rejected = 0, count = 0;

    for (size_t i = 0; i < K; i++) {
        if (key->t0_hat == NULL) {
            expand_t0(&v->product, key->sk, i);
        }
        multiply_by_c(v, key->t0_hat == NULL ? &v->product : &key->t0_hat[i]);
        rejected |= ct0_is_too_large(&v->product);
        count += make_hints(&v->h[i], &v->w[i], &v->product);
    }
    return hints_pass(rejected, count);
}

static OWN_FRAME int sign_with_secrets(uint8_t *sig, const uint8_t *mu, const uint8_t *rnd,
                                       const signing_key *key, signing_secrets *v) {
    hash_mask_seed(v->rho_second, key->sk, rnd, mu, &v->hash);
    for (size_t kappa = 0; kappa < L * MLDSA_MAX_ATTEMPTS; kappa += L) {
        commit(v, key, mu, kappa);
        if (respond(v, key) && find_hints(v, key)) {
            memcpy(sig, v->c_tilde, sizeof v->c_tilde);
            for (size_t j = 0; j < L; j++) {
                pack_z(sig + MLDSA_SIG_Z(j), &v->y[j]);
            }
            encode_hints(sig + MLDSA_SIG_H, v->h);
            return 0;
        }
    }
    return -1;
}

static OWN_FRAME int sign_with_key(uint8_t *sig, const uint8_t *mu, const uint8_t *rnd,
                                   const signing_key *key) {
    signing_secrets secrets;
    const int status = sign_with_secrets(sig, mu, rnd, key, &secrets);

    ct_wipe(&secrets, sizeof secrets);
    wipe_callee_stack();
    return status;
}

int sign_mu(uint8_t *sig, const uint8_t *mu, const uint8_t *rnd, const uint8_t *sk) {
    mldsa_signing_tables tables;

    expand_tables(&tables, sk);
    wipe_callee_stack();
    const int status = sign_with_key(sig, mu, rnd, &(signing_key){&tables, NULL, sk});
    ct_wipe(&tables, sizeof tables);
    return status;
}

/* The key has no tag until it is whole. Signing with parts of two keys could reveal s1. */
void mldsa_expand_secret_key(mldsa_expanded_secret_key *key, const uint8_t *sk) {
    ct_wipe(&key->tag, sizeof key->tag);
    expand_tables(&key->tables, sk);
    for (size_t i = 0; i < K; i++) {
        expand_t0(&key->t0_hat[i], sk, i);
    }
    memcpy(key->sk_start, sk, sizeof key->sk_start);
    wipe_callee_stack();
    key->tag = MLDSA_KEY_TAG;
}

int mldsa_sign_expanded_extmu(uint8_t *sig, size_t *siglen, const uint8_t *mu, const uint8_t *rnd,
                              const mldsa_expanded_secret_key *key) {
    const signing_key parts = {&key->tables, key->t0_hat, key->sk_start};
    const int status = key->tag == MLDSA_KEY_TAG ? sign_with_key(sig, mu, rnd, &parts) : -1;

    *siglen = status == 0 ? CRYPTO_BYTES : 0;
    return status;
}

int mldsa_sign_expanded(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                        const uint8_t *ctx, size_t ctxlen, const uint8_t *rnd,
                        const mldsa_expanded_secret_key *key) {
    message_prefix prefix;
    uint8_t mu[MLDSA_MU_BYTES];

    *siglen = 0;
    if (message_prefix_pure(&prefix, ctx, ctxlen) != 0) {
        return -1;
    }
    mu_of_message(mu, key->sk_start + MLDSA_SK_TR, &prefix, m, mlen);
    return mldsa_sign_expanded_extmu(sig, siglen, mu, rnd, key);
}
