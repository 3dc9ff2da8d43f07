#include "meds_protocol.h"
#include "meds_unified.h"

/* verify_init_as of ../operations.h. Each level is served by its set with the most rounds. */
typedef int level_init(meds_verify_state *state, const meds_protocol *protocol, const uint8_t *sig,
                       size_t siglen, const uint8_t *pk);

level_init meds9923_verify_init_as, meds41711_verify_init_as, meds134180_verify_init_as;

extern const meds_protocol meds9923_protocol, meds13220_protocol, meds41711_protocol,
    meds55604_protocol, meds134180_protocol, meds167717_protocol;

static const struct {
    const meds_protocol *protocol;
    level_init *init;
} sets[MEDS_UNIFIED_SETS] = {
    [MEDS_9923] = {&meds9923_protocol, meds9923_verify_init_as},
    [MEDS_13220] = {&meds13220_protocol, meds9923_verify_init_as},
    [MEDS_41711] = {&meds41711_protocol, meds41711_verify_init_as},
    [MEDS_55604] = {&meds55604_protocol, meds41711_verify_init_as},
    [MEDS_134180] = {&meds134180_protocol, meds134180_verify_init_as},
    [MEDS_167717] = {&meds167717_protocol, meds134180_verify_init_as},
};

int meds_unified_verify_init(meds_verify_state *state, meds_set set, const uint8_t *sig,
                             size_t siglen, const uint8_t *pk, size_t pklen) {
    if ((unsigned)set >= MEDS_UNIFIED_SETS || pklen != sets[set].protocol->public_key_bytes) {
        state->ready = 0;
        return -1;
    }
    return sets[set].init(state, sets[set].protocol, sig, siglen, pk);
}

int meds_unified_verify(meds_set set, const uint8_t *sig, size_t siglen, const uint8_t *m,
                        size_t mlen, const uint8_t *pk, size_t pklen) {
    meds_verify_state state;

    meds_unified_verify_init(&state, set, sig, siglen, pk, pklen);
    meds_verify_update(&state, m, mlen);
    return meds_verify_final(&state); /* which fails if either of those did */
}
