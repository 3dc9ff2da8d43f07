/* Keys expanded once, into storage that the caller gives. Signing and verification only read an
 * expanded key, and hold no code on the stack. It has no pointers, so it can be copied to flash.
 *
 * Its layout belongs to one implementation and may change between releases. A tag makes any other
 * build refuse it, so keep the key that it came from. `ref` and `m4fstack` do not offer these. */
#ifndef MEDS_EXPANDED_H
#define MEDS_EXPANDED_H

#include "kernels.h"
#include "pieces.h"
#include "sink.h"

#define meds_expand_secret_key MEDS_NAME(expand_secret_key)
#define meds_expand_public_key MEDS_NAME(expand_public_key)
#define meds_expand_secret_key_to_sink MEDS_NAME(expand_secret_key_to_sink)
#define meds_expand_public_key_to_sink MEDS_NAME(expand_public_key_to_sink)
#define meds_sign_init_expanded MEDS_NAME(sign_init_expanded)
#define meds_verify_init_expanded MEDS_NAME(verify_init_expanded)

typedef struct {
    uint32_t set, layout;
} meds_key_tag;

/* The tag comes last, so that a key whose writing was cut short has none. */
typedef struct {
    uint8_t sk[CRYPTO_SECRETKEYBYTES];
    code g0;
    meds_key_tag tag;
} meds_expanded_secret_key;

typedef struct {
    code g[MEDS_S];
    meds_key_tag tag;
} meds_expanded_public_key;

void meds_expand_secret_key(meds_expanded_secret_key *key, const uint8_t *sk);
void meds_expand_public_key(meds_expanded_public_key *key, const uint8_t *pk);

/* The same bytes through a sink, with one code on the stack at a time. If the sink fails, these
 * write no more and return -1. */
int meds_expand_secret_key_to_sink(sink *out, const uint8_t *sk);
int meds_expand_public_key_to_sink(sink *out, const uint8_t *pk);

/* As meds_sign_init and meds_verify_init in pieces.h, which say how to go on. */
int meds_sign_init_expanded(meds_sign_state *state, const meds_expanded_secret_key *key);
int meds_verify_init_expanded(meds_verify_state *state, const uint8_t *sig, size_t siglen,
                              const meds_expanded_public_key *key);

#endif
