/* K-PKE and ML-KEM as FIPS 203 gives them in sections 5 to 7. This is the oracle for the other
 * implementations. Secrets lie in ordinary local variables, so each call of api.h does its work in
 * a function of its own and then wipes the stack that this used. */
#include "api.h"
#include "ct.h"
#include "fips202.h"
#include "ring.h"

#define K MLKEM_K
#define SEED MLKEM_SEED_BYTES

/* Decapsulation is the deepest: at most k + 7 polynomials, a ciphertext, and the hash functions. */
CT_DEFINE_STACK_WIPE(wipe_callee_stack,
                     (K + 7) * sizeof(ring_element) + MLKEM_CT_BYTES + 1024 + 128 * sizeof(void *))

/* Algorithm 13, K-PKE.KeyGen. */
static void pke_keygen(uint8_t *ek, uint8_t *dk, const uint8_t d[SEED]) {
    uint8_t input[SEED + 1], seeds[2 * SEED];
    const uint8_t *rho = seeds, *sigma = seeds + SEED;
    ring_element s[K], t, a;
    uint8_t nonce = 0;

    memcpy(input, d, SEED);
    input[SEED] = K;
    sha3_512(seeds, input, sizeof input);
    crypto_declassify(rho, SEED); /* It becomes part of ek. */

    for (uint8_t i = 0; i < K; i++) {
        ring_sample_cbd(&s[i], sigma, nonce++, MLKEM_ETA1);
        ring_ntt(&s[i]);
        ring_byte_encode(dk + i * MLKEM_POLY_BYTES, &s[i], 12);
    }
    for (uint8_t i = 0; i < K; i++) {
        ring_sample_cbd(&t, sigma, nonce++, MLKEM_ETA1);
        ring_ntt(&t);
        for (uint8_t j = 0; j < K; j++) {
            ring_sample_ntt(&a, rho, j, i);
            ring_multiply_add(&t, &a, &s[j]);
        }
        ring_byte_encode(ek + i * MLKEM_POLY_BYTES, &t, 12);
    }
    memcpy(ek + MLKEM_EK_RHO, rho, SEED);
}

/* Algorithm 14, K-PKE.Encrypt. */
static void pke_encrypt(uint8_t *c, const uint8_t *ek, const uint8_t m[SEED],
                        const uint8_t r[SEED]) {
    ring_element y[K], term, v = {{0}};
    uint8_t nonce = 0;

    for (uint8_t i = 0; i < K; i++) {
        ring_sample_cbd(&y[i], r, nonce++, MLKEM_ETA1);
        ring_ntt(&y[i]);
    }
    for (uint8_t i = 0; i < K; i++) {
        ring_element u = {{0}};

        for (uint8_t j = 0; j < K; j++) {
            ring_sample_ntt(&term, ek + MLKEM_EK_RHO, i, j);
            ring_multiply_add(&u, &term, &y[j]);
        }
        ring_inverse_ntt(&u);
        ring_sample_cbd(&term, r, nonce++, MLKEM_ETA2);
        ring_add(&u, &term);
        ring_compress(&u, MLKEM_DU);
        ring_byte_encode(c + i * MLKEM_U_BYTES, &u, MLKEM_DU);
    }
    for (uint8_t i = 0; i < K; i++) {
        ring_byte_decode(&term, ek + i * MLKEM_POLY_BYTES, 12);
        ring_multiply_add(&v, &term, &y[i]);
    }
    ring_inverse_ntt(&v);
    ring_sample_cbd(&term, r, nonce, MLKEM_ETA2);
    ring_add(&v, &term);
    ring_byte_decode(&term, m, 1);
    ring_decompress(&term, 1);
    ring_add(&v, &term);
    ring_compress(&v, MLKEM_DV);
    ring_byte_encode(c + MLKEM_CT_V, &v, MLKEM_DV);
}

/* Algorithm 15, K-PKE.Decrypt. */
static void pke_decrypt(uint8_t m[SEED], const uint8_t *dk, const uint8_t *c) {
    ring_element u, s, w, product = {{0}};

    for (unsigned i = 0; i < K; i++) {
        ring_byte_decode(&u, c + i * MLKEM_U_BYTES, MLKEM_DU);
        ring_decompress(&u, MLKEM_DU);
        ring_ntt(&u);
        ring_byte_decode(&s, dk + i * MLKEM_POLY_BYTES, 12);
        ring_multiply_add(&product, &s, &u);
    }
    ring_inverse_ntt(&product);
    ring_byte_decode(&w, c + MLKEM_CT_V, MLKEM_DV);
    ring_decompress(&w, MLKEM_DV);
    ring_subtract(&w, &product);
    ring_compress(&w, 1);
    ring_byte_encode(m, &w, 1);
}

/* Algorithm 16, ML-KEM.KeyGen_internal. */
static __attribute__((noinline)) void keygen(uint8_t *ek, uint8_t *dk, const uint8_t d[SEED],
                                             const uint8_t z[SEED]) {
    pke_keygen(ek, dk, d);
    memcpy(dk + MLKEM_DK_EK, ek, MLKEM_EK_BYTES);
    sha3_256(dk + MLKEM_DK_HASH, ek, MLKEM_EK_BYTES);
    memcpy(dk + MLKEM_DK_Z, z, SEED);
}

/* Algorithm 17, ML-KEM.Encaps_internal. */
static __attribute__((noinline)) void encaps(uint8_t *c, uint8_t key[SEED], const uint8_t *ek,
                                             const uint8_t m[SEED]) {
    uint8_t input[2 * SEED], key_and_r[2 * SEED];

    memcpy(input, m, SEED);
    sha3_256(input + SEED, ek, MLKEM_EK_BYTES);
    sha3_512(key_and_r, input, sizeof input);
    pke_encrypt(c, ek, m, key_and_r + SEED);
    memcpy(key, key_and_r, SEED);
}

/* Algorithm 18, ML-KEM.Decaps_internal. */
static __attribute__((noinline)) void decaps(uint8_t key[SEED], const uint8_t *c,
                                             const uint8_t *dk) {
    const uint8_t *ek = dk + MLKEM_DK_EK;
    uint8_t m_and_h[2 * SEED], key_and_r[2 * SEED], rejection[SEED], again[MLKEM_CT_BYTES];
    shake256incctx j;
    uint32_t difference = 0;

    crypto_declassify(ek + MLKEM_EK_RHO, SEED); /* It is part of the public key. */
    pke_decrypt(m_and_h, dk, c);
    memcpy(m_and_h + SEED, dk + MLKEM_DK_HASH, SEED);
    sha3_512(key_and_r, m_and_h, sizeof m_and_h);

    shake256_inc_init(&j);
    shake256_inc_absorb(&j, dk + MLKEM_DK_Z, SEED);
    shake256_inc_absorb(&j, c, MLKEM_CT_BYTES);
    shake256_inc_finalize(&j);
    shake256_inc_squeeze(rejection, SEED, &j);

    pke_encrypt(again, ek, m_and_h, key_and_r + SEED);
    for (unsigned i = 0; i < MLKEM_CT_BYTES; i++) {
        difference |= c[i] ^ again[i];
    }
    for (unsigned i = 0; i < SEED; i++) {
        key[i] = (uint8_t)ct_select(ct_nonzero(difference), rejection[i], key_and_r[i]);
    }
}

int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    keygen(pk, sk, coins, coins + SEED);
    wipe_callee_stack();
    return 0;
}

int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    if (crypto_kem_check_pk(pk) != 0) {
        return -1;
    }
    encaps(ct, ss, pk, coins);
    wipe_callee_stack();
    return 0;
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    decaps(ss, ct, sk);
    wipe_callee_stack();
    return 0;
}

/* Equation 7.1. */
int crypto_kem_check_pk(const uint8_t *pk) {
    for (unsigned i = 0; i < K; i++) {
        uint8_t test[MLKEM_POLY_BYTES];
        ring_element t;

        ring_byte_decode(&t, pk + i * MLKEM_POLY_BYTES, 12);
        ring_byte_encode(test, &t, 12);
        if (memcmp(test, pk + i * MLKEM_POLY_BYTES, sizeof test) != 0) {
            return -1;
        }
    }
    return 0;
}

/* Equation 7.2. */
int crypto_kem_check_sk(const uint8_t *sk) {
    uint8_t test[SEED];

    crypto_declassify(sk + MLKEM_DK_EK, MLKEM_EK_BYTES + SEED); /* The public key and its hash. */
    sha3_256(test, sk + MLKEM_DK_EK, MLKEM_EK_BYTES);
    return memcmp(test, sk + MLKEM_DK_HASH, SEED) == 0 ? 0 : -1;
}
