/* Keys expanded once, into storage that the caller gives. They hold the matrix and the key's hash,
 * so that an operation need not compute either. An expanded key is only read, and has no pointers,
 * so it can be copied to flash. The owner of an expanded secret key wipes it.
 *
 * The layout belongs to one implementation and may change between releases. A tag makes a build
 * with another layout refuse it, so keep the key that it came from. `ref` and `m4fstack` do not
 * offer these. Every call returns 0, or -1 if it fails, and then it writes nothing. */
#ifndef MLKEM_EXPANDED_H
#define MLKEM_EXPANDED_H

#include "api.h"
#include "backend.h"

#define mlkem_expand_public_key MLKEM_NAME(expand_public_key)
#define mlkem_expand_secret_key MLKEM_NAME(expand_secret_key)
#define mlkem_enc_expanded MLKEM_NAME(enc_expanded)
#define mlkem_enc_expanded_derand MLKEM_NAME(enc_expanded_derand)
#define mlkem_dec_expanded MLKEM_NAME(dec_expanded)

/* The tag lies last and is written last, so a key whose copying or expansion was cut short has
 * none. */
typedef struct {
    poly rows[MLKEM_K + 1][MLKEM_K]; /* those of A^T, and then t */
    uint8_t hash[MLKEM_SEED_BYTES];
    uint32_t tag;
} mlkem_expanded_public_key;

typedef struct {
    poly s[MLKEM_K];
    uint8_t z[MLKEM_SEED_BYTES];
    mlkem_expanded_public_key public_key; /* which also serves to encapsulate */
} mlkem_expanded_secret_key;

/* These fail if crypto_kem_check_pk or crypto_kem_check_sk does, respectively. The second also
 * fails if the public key within the secret key does not pass the modulus check. */
int mlkem_expand_public_key(mlkem_expanded_public_key *key, const uint8_t *pk);
int mlkem_expand_secret_key(mlkem_expanded_secret_key *key, const uint8_t *sk);

/* As the calls of api.h, and with the same results. They also fail if the key's tag is wrong. */
int mlkem_enc_expanded(uint8_t *ct, uint8_t *ss, const mlkem_expanded_public_key *key);
int mlkem_enc_expanded_derand(uint8_t *ct, uint8_t *ss, const mlkem_expanded_public_key *key,
                              const uint8_t *coins);
int mlkem_dec_expanded(uint8_t *ss, const uint8_t *ct, const mlkem_expanded_secret_key *key);

#endif
