/* The calls of api.h, for every tuned implementation. */
#include "api.h"
#include "transform.h"

#define SEED MLKEM_SEED_BYTES

/* Algorithm 16. The coins d and z arrive in key_and_r, which then receives rho and sigma. */
static __attribute__((noinline)) void generate(kem_work *w, uint8_t *ek, uint8_t *dk) {
    static const uint8_t rank = MLKEM_K;
    uint8_t *const seeds = w->e.key_and_r;

    memcpy(w->e.m, seeds, SEED);
    memcpy(dk + MLKEM_DK_Z, seeds + SEED, SEED);
    hash_message(w, &rank, 1);
    crypto_declassify(seeds, SEED); /* rho becomes part of ek. */
    memcpy(ek + MLKEM_EK_RHO, seeds, SEED);
    pke_keygen(&w->pke, ek, dk, seeds + SEED);
    memcpy(dk + MLKEM_DK_EK, ek, MLKEM_EK_BYTES);
    hash_key(w, dk + MLKEM_DK_HASH, ek);
}

/* Algorithm 17. */
static __attribute__((noinline)) void encapsulate(kem_work *w, uint8_t *c, uint8_t *ss,
                                                  const uint8_t *ek) {
    hash_key(w, w->hash.digest, ek);
    begin_encryption(w, w->hash.digest, c, NULL);
    memcpy(ss, w->e.key_and_r, SEED);
    pke_encrypt(&w->pke, &w->e, ek);
}

/* Algorithm 18. */
static __attribute__((noinline)) void decapsulate(kem_work *w, uint8_t *ss, const uint8_t *c,
                                                  const uint8_t *dk) {
    crypto_declassify(dk + MLKEM_DK_EK + MLKEM_EK_RHO, SEED); /* rho is part of the public key. */
    pke_decrypt(&w->pke, w->e.m, c, dk);
    begin_encryption(w, dk + MLKEM_DK_HASH, NULL, c);
    pke_encrypt(&w->pke, &w->e, dk + MLKEM_DK_EK);
    choose_secret(w, ss, dk + MLKEM_DK_Z);
}

MLKEM_INLINE int keypair(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    kem_work w;
    const int ok = take_coins(w.e.key_and_r, coins, 2 * SEED);

    if (ok) {
        generate(&w, pk, sk);
    }
    wipe_work(&w);
    return ok ? 0 : -1;
}

MLKEM_INLINE int enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    kem_work w;
    const int ok = take_coins(w.e.m, coins, SEED) && is_reduced(pk);

    if (ok) {
        encapsulate(&w, ct, ss, pk);
    }
    wipe_work(&w);
    return ok ? 0 : -1;
}

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    return keypair(pk, sk, NULL);
}

int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    return keypair(pk, sk, coins);
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    return enc(ct, ss, pk, NULL);
}

int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    return enc(ct, ss, pk, coins);
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    kem_work w;

    decapsulate(&w, ss, ct, sk);
    wipe_work(&w);
    return 0;
}

int crypto_kem_check_pk(const uint8_t *pk) {
    return is_reduced(pk) ? 0 : -1;
}

int crypto_kem_check_sk(const uint8_t *sk) {
    uint8_t digest[SEED];

    crypto_declassify(sk + MLKEM_DK_EK, MLKEM_EK_BYTES + SEED); /* The public key and its hash. */
    sha3_256(digest, sk + MLKEM_DK_EK, MLKEM_EK_BYTES);
    return difference_of(digest, sk + MLKEM_DK_HASH, SEED) == 0 ? 0 : -1;
}
