/* The rounds, one after another. */
#include "commit.h"

static void absorb_rows(shake256incctx *hash, map *w, const code *g) {
    packer_init(&w->packer, hash, NULL);
    round_pack(w, g);
    packer_finish(&w->packer);
}

static void absorb_commitment(shake256incctx *hash, map *w, const code *g) {
    if (MEDS_PARHASH) {
        uint8_t digest[MEDS_DIGEST_BYTES];
        shake256incctx alone;
        shake256_inc_init(&alone);
        absorb_rows(&alone, w, g);
        shake256_inc_finalize(&alone);
        shake256_inc_squeeze(digest, sizeof digest, &alone);
        shake256_inc_absorb(hash, digest, sizeof digest);
        ct_wipe(&alone, sizeof alone);
    } else {
        absorb_rows(hash, w, g);
    }
}

int commit_rounds(shake256incctx *hash, round_plan *plan) {
    map w;
    round_input input;
    int ok = 1;

    for (size_t round = 0; ok && round < plan->rounds; round++) {
        plan->next(plan, round, &input);
        ok = round_begin(&w, plan, round, &input);
        if (ok) {
            absorb_commitment(hash, &w, input.g);
        }
    }
    ct_wipe(&w, sizeof w);
    ct_wipe(&input, sizeof input);
    wipe_callee_stack();
    return ok;
}
