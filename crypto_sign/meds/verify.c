/* Verification. Nothing here is secret. */
#include "codes.h"
#include "commit.h"
#include "operations.h"
#include "seeds.h"

typedef struct {
    round_plan plan;
    seed_source seeds;
    uint8_t h[MEDS_T];
    const uint8_t *response;
    public_codes *codes;
} verifier;

static const code *public_code(public_codes *codes, size_t i) {
    if (codes->slot == NULL || i == 0) {
        return &codes->g[i];
    }
    if (codes->in_slot != i) {
        code_load(codes->slot, CODE_FROM_PACK, codes->pk + MEDS_PK_CODE(i));
        codes->in_slot = i;
    }
    return codes->slot;
}

static void next_round(round_plan *plan, size_t round, round_input *input) {
    verifier *self = (verifier *)plan;

    input->g = public_code(self->codes, self->h[round]);
    if (self->h[round] == 0) {
        input->response = NULL;
        seeds_get(&self->seeds, input->seed, round);
    } else {
        input->response = self->response;
        self->response += MEDS_RESPONSE_BYTES;
    }
}

int verify_rounds(meds_verify_state *state, const meds_protocol *protocol, const uint8_t *sig,
                  size_t siglen, public_codes *codes) {
    verifier self;

    state->ready = 0;
    if (siglen != protocol->signature_bytes) {
        return -1;
    }
    const uint8_t *path = sig + protocol->responses * MEDS_RESPONSE_BYTES;
    const uint8_t *digest = path + protocol->path_seeds * MEDS_SEED_BYTES;
    const uint8_t *salt = digest + MEDS_DIGEST_BYTES;

    self.plan = (round_plan){next_round, protocol->rounds, salt, PUBLIC, NULL};
    self.response = sig;
    self.codes = codes;
    expand_challenge(self.h, digest, protocol);
    seeds_from_path(&self.seeds, path, salt, self.h, protocol->rounds);
    shake256_inc_init(&state->hash);
    if (!commit_rounds(&state->hash, &self.plan)) {
        return -1;
    }
    memcpy(state->digest, digest, MEDS_DIGEST_BYTES);
    state->ready = MEDS_STATE_READY;
    return 0;
}

int verify_init_as(meds_verify_state *state, const meds_protocol *protocol, const uint8_t *sig,
                   size_t siglen, const uint8_t *pk) {
    code g0, other;
    public_codes codes = {&g0, pk, &other, 0};

    code_load(&g0, CODE_FROM_SEED, pk);
    return verify_rounds(state, protocol, sig, siglen, &codes);
}

int meds_verify_init(meds_verify_state *state, const uint8_t *sig, size_t siglen,
                     const uint8_t *pk) {
    return verify_init_as(state, &own_protocol, sig, siglen, pk);
}

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk) {
    meds_verify_state state;

    meds_verify_init(&state, sig, siglen, pk);
    meds_verify_update(&state, m, mlen);
    return meds_verify_final(&state); /* which fails if either of those did */
}
