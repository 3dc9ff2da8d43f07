/* Verification. Nothing here is secret. */
#include "api.h"
#include "codes.h"
#include "commit.h"
#include "seeds.h"

typedef struct {
    round_plan plan;
    seed_source seeds;
    uint8_t h[MEDS_T];
    const uint8_t *response;
    const uint8_t *pk;
    code g0, gh;
    size_t loaded; /* which G_i is in gh; 0 for none */
} verifier;

static void next_round(round_plan *plan, size_t round, round_input *input) {
    verifier *self = (verifier *)plan;
    const size_t h = self->h[round];

    if (h == 0) {
        input->g = &self->g0;
        input->response = NULL;
        seeds_get(&self->seeds, input->seed, round);
        return;
    }
    if (self->loaded != h) {
        code_load(&self->gh, CODE_FROM_PACK, self->pk + MEDS_PK_CODE(h));
        self->loaded = h;
    }
    input->g = &self->gh;
    input->response = self->response;
    self->response += MEDS_RESPONSE_BYTES;
}

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk) {
    verifier self;
    shake256incctx hash;
    uint8_t digest[MEDS_DIGEST_BYTES];

    if (siglen != CRYPTO_BYTES) {
        return -1;
    }
    self.plan = (round_plan){next_round, MEDS_T, sig + MEDS_SIG_SALT, PUBLIC, NULL};
    self.response = sig;
    self.pk = pk;
    self.loaded = 0;
    expand_challenge(self.h, sig + MEDS_SIG_DIGEST);
    seeds_from_path(&self.seeds, sig + MEDS_SIG_PATH, sig + MEDS_SIG_SALT, self.h);
    code_load(&self.g0, CODE_FROM_SEED, pk);

    shake256_inc_init(&hash);
    if (!commit_rounds(&hash, &self.plan)) {
        return -1;
    }
    shake256_inc_absorb(&hash, m, mlen);
    shake256_inc_finalize(&hash);
    shake256_inc_squeeze(digest, sizeof digest, &hash);
    return memcmp(digest, sig + MEDS_SIG_DIGEST, sizeof digest) == 0 ? 0 : -1;
}
