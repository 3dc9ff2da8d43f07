/* The inits of pieces.h, for callers inside the family that already hold the codes. */
#ifndef MEDS_OPERATIONS_H
#define MEDS_OPERATIONS_H

#include "kernels.h"
#include "pieces.h"

#define sign_rounds MEDS_NAME(sign_rounds)
#define verify_rounds MEDS_NAME(verify_rounds)
#define verify_init_as MEDS_NAME(verify_init_as)

static inline void code_seed_of(uint8_t seed[MEDS_KEY_SEED_BYTES], const uint8_t *sk) {
    memcpy(seed, sk + MEDS_SK_CODE_SEED, MEDS_KEY_SEED_BYTES);
    crypto_declassify(seed, MEDS_KEY_SEED_BYTES); /* the public key holds it too */
}

int sign_rounds(meds_sign_state *state, const uint8_t *sk, const code *g0);

/* Either g is all s codes, or it is G_0 alone and the others go through `slot` from pk. */
typedef struct {
    const code *g;
    const uint8_t *pk;
    code *slot;
    size_t in_slot; /* 0 for none */
} public_codes;

/* The protocol may be another set's, if that has this set's shapes and no more rounds. */
int verify_rounds(meds_verify_state *state, const meds_protocol *protocol, const uint8_t *sig,
                  size_t siglen, public_codes *codes);
int verify_init_as(meds_verify_state *state, const meds_protocol *protocol, const uint8_t *sig,
                   size_t siglen, const uint8_t *pk);

#endif
