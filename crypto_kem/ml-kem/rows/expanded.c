#include "expanded.h"

#include "steps.h"
#include "transform.h"

/* The letters "KE", then a byte for the backend's layout and one for the rank. */
#define TAG (0x4b450000u | MLKEM_LAYOUT << 8 | MLKEM_K)

int mlkem_expand_public_key(mlkem_expanded_public_key *key, const uint8_t *pk) {
    sampler s;

    if (!is_reduced(pk)) {
        return -1;
    }
    ct_wipe(&key->tag, sizeof key->tag);
    matrix_begin(&s, pk + MLKEM_EK_RHO, 1);
    for (unsigned i = 0; i < MLKEM_K; i++) {
        memcpy(key->rows[i], matrix_row(&s, i), sizeof key->rows[i]);
    }
    decode_vector(key->rows[MLKEM_K], pk);
    sha3_256(key->hash, pk, MLKEM_EK_BYTES);
    key->tag = TAG;
    return 0;
}

static __attribute__((noinline)) void copy_secrets(mlkem_expanded_secret_key *key,
                                                   const uint8_t *sk) {
    decode_vector(key->s, sk);
    memcpy(key->z, sk + MLKEM_DK_Z, MLKEM_SEED_BYTES);
}

int mlkem_expand_secret_key(mlkem_expanded_secret_key *key, const uint8_t *sk) {
    if (crypto_kem_check_sk(sk) != 0 || !is_reduced(sk + MLKEM_DK_EK)) {
        return -1;
    }
    ct_wipe(&key->public_key.tag, sizeof key->public_key.tag);
    copy_secrets(key, sk);
    wipe_callee_stack();
    return mlkem_expand_public_key(&key->public_key, sk + MLKEM_DK_EK);
}

static __attribute__((noinline)) void encrypt(kem_work *w, const mlkem_expanded_public_key *key,
                                              uint8_t *out, const uint8_t *expected) {
    begin_encryption(w, key->hash, out, expected);
    sample_y(&w->pke, &w->e);
    for (unsigned i = 0; i <= MLKEM_K; i++) {
        encrypt_part(&w->pke, &w->e, i, key->rows[i]);
    }
}

int mlkem_enc_expanded_derand(uint8_t *ct, uint8_t *ss, const mlkem_expanded_public_key *key,
                              const uint8_t *coins) {
    kem_work w;
    const int ok = key->tag == TAG && take_coins(w.e.m, coins, MLKEM_SEED_BYTES);

    if (ok) {
        encrypt(&w, key, ct, NULL);
        memcpy(ss, w.e.key_and_r, MLKEM_SEED_BYTES);
    }
    wipe_work(&w);
    return ok ? 0 : -1;
}

int mlkem_enc_expanded(uint8_t *ct, uint8_t *ss, const mlkem_expanded_public_key *key) {
    return mlkem_enc_expanded_derand(ct, ss, key, NULL);
}

static __attribute__((noinline)) void decapsulate(kem_work *w, uint8_t *ss, const uint8_t *c,
                                                  const mlkem_expanded_secret_key *key) {
    decrypt_with(&w->pke, w->e.m, c, key->s);
    encrypt(w, &key->public_key, NULL, c);
    choose_secret(w, ss, key->z);
}

int mlkem_dec_expanded(uint8_t *ss, const uint8_t *ct, const mlkem_expanded_secret_key *key) {
    kem_work w;

    if (key->public_key.tag != TAG) {
        return -1;
    }
    decapsulate(&w, ss, ct, key);
    wipe_work(&w);
    return 0;
}
