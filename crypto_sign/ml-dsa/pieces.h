/* Signing and verifying a message that arrives in pieces: init, any number of updates, final. The
 * results are those of crypto_sign_signature_ctx and crypto_sign_verify_ctx.
 *
 * The message is hashed first, so final does nearly all the work. Every call returns 0 on success
 * and -1 otherwise. After a failed init or any final, the other calls fail until the next init. */
#ifndef MLDSA_PIECES_H
#define MLDSA_PIECES_H

#include "api.h"
#include "fips202.h"

#define mldsa_sign_init MLDSA_NAME(sign_init)
#define mldsa_verify_init MLDSA_NAME(verify_init)
#define mldsa_update MLDSA_NAME(update)
#define mldsa_sign_final MLDSA_NAME(sign_final)
#define mldsa_verify_final MLDSA_NAME(verify_final)
#define mldsa_mu_final MLDSA_NAME(mu_final)

/* It holds nothing of the secret key but its address, so it may be copied or abandoned. */
typedef struct {
    shake256incctx hash;
    const uint8_t *sk, *pk; /* one is set between init and final */
} mldsa_state;

/* The key must stay where it is until final. */
int mldsa_sign_init(mldsa_state *state, const uint8_t *ctx, size_t ctxlen, const uint8_t *sk);
int mldsa_verify_init(mldsa_state *state, const uint8_t *ctx, size_t ctxlen, const uint8_t *pk);

int mldsa_update(mldsa_state *state, const uint8_t *m, size_t mlen);

/* Each needs the init of the same name. The signature is hedged. */
int mldsa_sign_final(mldsa_state *state, uint8_t *sig, size_t *siglen);
int mldsa_verify_final(mldsa_state *state, const uint8_t *sig, size_t siglen);

/* After either init, this gives mu for the calls that end in _extmu. So one device can hash a
 * message with the public key, and another can sign it. */
int mldsa_mu_final(mldsa_state *state, uint8_t *mu);

#endif
