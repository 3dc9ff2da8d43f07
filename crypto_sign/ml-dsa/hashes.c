#include "hashes.h"

#include "ct.h"

void hash_start(shake256incctx *hash, const uint8_t *in, size_t bytes) {
    shake256_inc_init(hash);
    shake256_inc_absorb(hash, in, bytes);
}

void hash_finish(uint8_t *out, size_t bytes, shake256incctx *hash) {
    shake256_inc_finalize(hash);
    shake256_inc_squeeze(out, bytes, hash);
}

void hash_key_seed(uint8_t *pk, uint8_t *sk, uint8_t *rho_prime, const uint8_t *xi,
                   shake256incctx *hash) {
    static const uint8_t dimensions[] = {MLDSA_K, MLDSA_L};

    hash_start(hash, xi, MLDSA_SEED_BYTES);
    shake256_inc_absorb(hash, dimensions, sizeof dimensions);
    hash_finish(pk, MLDSA_SEED_BYTES, hash);
    crypto_declassify(pk, MLDSA_SEED_BYTES); /* rho is part of the public key */
    memcpy(sk, pk, MLDSA_SEED_BYTES);
    shake256_inc_squeeze(rho_prime, MLDSA_PRIVATE_SEED_BYTES, hash);
    shake256_inc_squeeze(sk + MLDSA_SK_KEY, MLDSA_SEED_BYTES, hash);
}

void hash_mask_seed(uint8_t *rho_second, const uint8_t *sk, const uint8_t *rnd, const uint8_t *mu,
                    shake256incctx *hash) {
    static const uint8_t zeros[MLDSA_SEED_BYTES];

    hash_start(hash, sk + MLDSA_SK_KEY, MLDSA_SEED_BYTES);
    shake256_inc_absorb(hash, rnd ? rnd : zeros, MLDSA_SEED_BYTES);
    shake256_inc_absorb(hash, mu, MLDSA_MU_BYTES);
    hash_finish(rho_second, MLDSA_PRIVATE_SEED_BYTES, hash);
}

void hash_numbered_seed(shake256incctx *hash, const uint8_t *seed, size_t number) {
    const uint8_t little_endian[] = {(uint8_t)number, (uint8_t)(number >> 8)};

    hash_start(hash, seed, MLDSA_PRIVATE_SEED_BYTES);
    shake256_inc_absorb(hash, little_endian, sizeof little_endian);
    shake256_inc_finalize(hash);
}

static void absorb(void *hash, const uint8_t *in, size_t bytes) {
    shake256_inc_absorb(hash, in, bytes);
}

void mu_start(shake256incctx *hash, const uint8_t *tr, const message_prefix *prefix) {
    hash_start(hash, tr, MLDSA_TR_BYTES);
    message_prefix_absorb(prefix, absorb, hash);
}

OWN_FRAME void mu_start_from_pk(shake256incctx *hash, const uint8_t *pk,
                                const message_prefix *prefix) {
    uint8_t tr[MLDSA_TR_BYTES];

    hash_start(hash, pk, MLDSA_PK_BYTES);
    hash_finish(tr, sizeof tr, hash);
    mu_start(hash, tr, prefix);
}

OWN_FRAME void mu_restart(shake256incctx *hash) {
    uint8_t mu[MLDSA_MU_BYTES];

    hash_finish(mu, sizeof mu, hash);
    hash_start(hash, mu, sizeof mu);
}

OWN_FRAME void mu_of_message(uint8_t *mu, const uint8_t *tr, const message_prefix *prefix,
                             const uint8_t *m, size_t mlen) {
    shake256incctx hash;

    mu_start(&hash, tr, prefix);
    shake256_inc_absorb(&hash, m, mlen);
    hash_finish(mu, MLDSA_MU_BYTES, &hash);
    ct_wipe(&hash, sizeof hash);
}
