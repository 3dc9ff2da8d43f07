/* The internal functions of FIPS 204, section 6. Keys and signatures are encoded and decoded in
 * place (Algorithms 22 to 28), at the offsets that sizes.h gives. */
#include "ct.h"
#include "hashes.h"
#include "plain.h"

#define T0_LIMIT (1 << (MLDSA_D - 1))

/* The deepest callees hold three polynomials between them, and a hash function's state. */
CT_DEFINE_STACK_WIPE(wipe_callee_stack, 3 * sizeof(polynomial) + 2048)

/* w = A * v, as ExpandA (Algorithm 32), NTTs, and MatrixVectorNTT (Algorithm 48). Each entry of A
 * is sampled when it is needed. */
static OWN_FRAME void multiply_by_A(polynomial w[K], const uint8_t *rho, const polynomial v[L]) {
    polynomial v_hat, term;

    memset(w, 0, K * sizeof *w);
    for (size_t j = 0; j < L; j++) {
        v_hat = v[j];
        NTT(&v_hat);
        for (size_t i = 0; i < K; i++) {
            RejNTTPoly(&term, rho, i, j);
            MultiplyNTT(&term, &term, &v_hat);
            poly_add(&w[i], &w[i], &term);
        }
    }
    for (size_t i = 0; i < K; i++) {
        NTT_inverse(&w[i]);
    }
}

/* v = c * v. */
static void multiply_by_c(polynomial *v, const polynomial *c_hat) {
    NTT(v);
    MultiplyNTT(v, c_hat, v);
    NTT_inverse(v);
}

/* Absorbs one polynomial's part of w1Encode (Algorithm 28). */
static void absorb_w1(shake256incctx *hash, const polynomial *w1) {
    uint8_t encoded[MLDSA_W1_BYTES];

    SimpleBitPack(encoded, w1, MLDSA_W1_BITS);
    shake256_inc_absorb(hash, encoded, sizeof encoded);
}

typedef struct {
    shake256incctx hash;
    uint8_t rho_prime[MLDSA_PRIVATE_SEED_BYTES];
    polynomial s1[L], s2, t[K], t1, t0;
} key_secrets;

/* Algorithm 6. */
static OWN_FRAME void KeyGen_internal(uint8_t *pk, uint8_t *sk, const uint8_t *xi, key_secrets *v) {
    hash_key_seed(pk, sk, v->rho_prime, xi, &v->hash);
    for (size_t j = 0; j < L; j++) {
        RejBoundedPoly(&v->s1[j], v->rho_prime, j); /* ExpandS, Algorithm 33 */
        BitPack(sk + MLDSA_SK_S1(j), &v->s1[j], MLDSA_ETA, MLDSA_S_BITS);
    }
    multiply_by_A(v->t, pk, v->s1);
    for (size_t i = 0; i < K; i++) {
        RejBoundedPoly(&v->s2, v->rho_prime, L + i);
        BitPack(sk + MLDSA_SK_S2(i), &v->s2, MLDSA_ETA, MLDSA_S_BITS);
        poly_add(&v->t[i], &v->t[i], &v->s2);
        for (size_t n = 0; n < N; n++) {
            Power2Round(&v->t1.at[n], &v->t0.at[n], v->t[i].at[n]);
        }
        SimpleBitPack(pk + MLDSA_PK_T1(i), &v->t1, MLDSA_T1_BITS);
        BitPack(sk + MLDSA_SK_T0(i), &v->t0, T0_LIMIT, MLDSA_T0_BITS);
    }
    shake256(sk + MLDSA_SK_TR, MLDSA_TR_BYTES, pk, MLDSA_PK_BYTES);
}

int crypto_sign_seed_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    key_secrets secrets;

    KeyGen_internal(pk, sk, seed, &secrets);
    ct_wipe(&secrets, sizeof secrets);
    wipe_callee_stack();
    return 0;
}

typedef struct {
    shake256incctx hash;
    uint8_t rho_second[MLDSA_PRIVATE_SEED_BYTES], mask_bytes[MLDSA_Z_BYTES];
    uint8_t c_tilde[MLDSA_C_TILDE_BYTES];
    polynomial y[L], w[K], w1, c_hat, product, z[L], r0, h[K];
} signing_secrets;

/* The loop's body in Algorithm 7. Returns whether it gave a signature. */
static OWN_FRAME int attempt(uint8_t *sig, const uint8_t *mu, const uint8_t *sk, size_t kappa,
                             signing_secrets *v) {
    uint32_t rejected = 0;
    int32_t hints = 0;

    for (size_t j = 0; j < L; j++) { /* ExpandMask, Algorithm 34 */
        hash_numbered_seed(&v->hash, v->rho_second, kappa + j);
        shake256_inc_squeeze(v->mask_bytes, MLDSA_Z_BYTES, &v->hash);
        BitUnpack(&v->y[j], v->mask_bytes, MLDSA_GAMMA1, MLDSA_Z_BITS);
    }
    multiply_by_A(v->w, sk, v->y);

    hash_start(&v->hash, mu, MLDSA_MU_BYTES);
    for (size_t i = 0; i < K; i++) {
        for (size_t n = 0; n < N; n++) {
            v->w1.at[n] = HighBits(v->w[i].at[n]);
        }
        absorb_w1(&v->hash, &v->w1);
    }
    hash_finish(v->c_tilde, sizeof v->c_tilde, &v->hash);
    crypto_declassify(v->c_tilde, sizeof v->c_tilde); /* a hash of w1, which stays hidden */
    SampleInBall(&v->c_hat, v->c_tilde);
    NTT(&v->c_hat);

    for (size_t j = 0; j < L; j++) { /* z = y + c s1 */
        BitUnpack(&v->product, sk + MLDSA_SK_S1(j), MLDSA_ETA, MLDSA_S_BITS);
        multiply_by_c(&v->product, &v->c_hat);
        poly_add(&v->z[j], &v->y[j], &v->product);
        rejected |= norm_at_least(&v->z[j], MLDSA_GAMMA1 - MLDSA_BETA);
    }
    for (size_t i = 0; i < K; i++) { /* r0 = LowBits(w - c s2) */
        BitUnpack(&v->product, sk + MLDSA_SK_S2(i), MLDSA_ETA, MLDSA_S_BITS);
        multiply_by_c(&v->product, &v->c_hat);
        poly_subtract(&v->w[i], &v->w[i], &v->product);
        for (size_t n = 0; n < N; n++) {
            v->r0.at[n] = LowBits(v->w[i].at[n]);
        }
        rejected |= norm_at_least(&v->r0, MLDSA_GAMMA2 - MLDSA_BETA);
    }
    if (ct_reveal(rejected)) { /* the standard lets the number of attempts show */
        return 0;
    }

    for (size_t i = 0; i < K; i++) { /* h = MakeHint(-c t0, w - c s2 + c t0) */
        BitUnpack(&v->product, sk + MLDSA_SK_T0(i), T0_LIMIT, MLDSA_T0_BITS);
        multiply_by_c(&v->product, &v->c_hat);
        rejected |= norm_at_least(&v->product, MLDSA_GAMMA2);
        poly_add(&v->w[i], &v->w[i], &v->product);
        for (size_t n = 0; n < N; n++) {
            v->h[i].at[n] = MakeHint(mod_q(-v->product.at[n]), v->w[i].at[n]);
            hints += v->h[i].at[n];
        }
    }
    if (ct_reveal(rejected | ct_negative(MLDSA_OMEGA - hints))) { /* likewise */
        return 0;
    }

    memcpy(sig, v->c_tilde, sizeof v->c_tilde);
    for (size_t j = 0; j < L; j++) {
        BitPack(sig + MLDSA_SIG_Z(j), &v->z[j], MLDSA_GAMMA1, MLDSA_Z_BITS);
    }
    crypto_declassify(v->h, sizeof v->h); /* it is part of the signature */
    HintBitPack(sig + MLDSA_SIG_H, v->h);
    return 1;
}

/* Algorithm 7. */
int sign_mu(uint8_t *sig, const uint8_t *mu, const uint8_t *rnd, const uint8_t *sk) {
    signing_secrets secrets;
    int done = 0;

    crypto_declassify(sk, MLDSA_SEED_BYTES); /* rho is part of the public key */
    hash_mask_seed(secrets.rho_second, sk, rnd, mu, &secrets.hash);
    for (size_t kappa = 0; !done && kappa < L * MLDSA_MAX_ATTEMPTS; kappa += L) {
        done = attempt(sig, mu, sk, kappa, &secrets);
    }
    ct_wipe(&secrets, sizeof secrets);
    wipe_callee_stack();
    return done ? 0 : -1;
}

/* Algorithm 8. */
int verify_mu(const uint8_t *sig, shake256incctx *hash, const uint8_t *pk) {
    polynomial z[L], h[K], c_hat, w_approx[K], product, w1;
    uint8_t c_tilde[MLDSA_C_TILDE_BYTES];

    if (HintBitUnpack(h, sig + MLDSA_SIG_H) != 0) {
        return -1;
    }
    for (size_t j = 0; j < L; j++) {
        BitUnpack(&z[j], sig + MLDSA_SIG_Z(j), MLDSA_GAMMA1, MLDSA_Z_BITS);
        if (norm_at_least(&z[j], MLDSA_GAMMA1 - MLDSA_BETA)) {
            return -1;
        }
    }
    SampleInBall(&c_hat, sig);
    NTT(&c_hat);

    multiply_by_A(w_approx, pk, z);
    for (size_t i = 0; i < K; i++) { /* w_approx = A z - c t1 2^d */
        SimpleBitUnpack(&product, pk + MLDSA_PK_T1(i), MLDSA_T1_BITS);
        for (size_t n = 0; n < N; n++) {
            product.at[n] <<= MLDSA_D;
        }
        multiply_by_c(&product, &c_hat);
        poly_subtract(&w_approx[i], &w_approx[i], &product);
        for (size_t n = 0; n < N; n++) {
            w1.at[n] = UseHint(h[i].at[n], w_approx[i].at[n]);
        }
        absorb_w1(hash, &w1);
    }
    hash_finish(c_tilde, sizeof c_tilde, hash);
    return memcmp(c_tilde, sig, sizeof c_tilde) == 0 ? 0 : -1;
}
