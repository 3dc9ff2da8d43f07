#include "expanded.h"

#include "codes.h"
#include "operations.h"

/* No two sets with different keys have public keys of the same size. */
static const meds_key_tag own_tag = {MEDS_PK_BYTES, MEDS_CODE_LAYOUT};

static int is_own(const meds_key_tag *tag) {
    return tag->set == own_tag.set && tag->layout == own_tag.layout;
}

void meds_expand_secret_key(meds_expanded_secret_key *key, const uint8_t *sk) {
    uint8_t seed[MEDS_KEY_SEED_BYTES];

    memset(key, 0, sizeof *key);
    memcpy(key->sk, sk, sizeof key->sk);
    code_seed_of(seed, sk);
    code_load(&key->g0, CODE_FROM_SEED, seed);
    key->tag = own_tag;
}

void meds_expand_public_key(meds_expanded_public_key *key, const uint8_t *pk) {
    memset(key, 0, sizeof *key);
    code_load(&key->g[0], CODE_FROM_SEED, pk);
    for (size_t i = 1; i < MEDS_S; i++) {
        code_load(&key->g[i], CODE_FROM_PACK, pk + MEDS_PK_CODE(i));
    }
    key->tag = own_tag;
}

/* The padding that a code's alignment puts between or after a key's fields. */
static int write_padding(sink *out, size_t bytes) {
    static const uint8_t zeros[__alignof__(code)];
    return bytes == 0 ? 0 : sink_write(out, zeros, bytes);
}

static int write_code(sink *out, code_form form, const uint8_t *source) {
    code g;

    memset(&g, 0, sizeof g);
    code_load(&g, form, source);
    return sink_write(out, &g, sizeof g);
}

/* Writes the tag and the padding after it. `bytes` is the distance from the tag to the key's
 * end. */
static int write_tag(sink *out, size_t bytes) {
    return sink_write(out, &own_tag, sizeof own_tag) || write_padding(out, bytes - sizeof own_tag);
}

int meds_expand_secret_key_to_sink(sink *out, const uint8_t *sk) {
    typedef meds_expanded_secret_key key;
    uint8_t seed[MEDS_KEY_SEED_BYTES];

    code_seed_of(seed, sk);
    int failed = sink_write(out, sk, CRYPTO_SECRETKEYBYTES) ||
                 write_padding(out, offsetof(key, g0) - CRYPTO_SECRETKEYBYTES) ||
                 write_code(out, CODE_FROM_SEED, seed) ||
                 write_tag(out, sizeof(key) - offsetof(key, tag));
    return failed ? -1 : 0;
}

int meds_expand_public_key_to_sink(sink *out, const uint8_t *pk) {
    typedef meds_expanded_public_key key;

    int failed = write_code(out, CODE_FROM_SEED, pk);
    for (size_t i = 1; i < MEDS_S && !failed; i++) {
        failed = write_code(out, CODE_FROM_PACK, pk + MEDS_PK_CODE(i));
    }
    return failed || write_tag(out, sizeof(key) - offsetof(key, tag)) ? -1 : 0;
}

int meds_sign_init_expanded(meds_sign_state *state, const meds_expanded_secret_key *key) {
    if (!is_own(&key->tag)) {
        meds_sign_abandon(state);
        return -1;
    }
    return sign_rounds(state, key->sk, &key->g0);
}

int meds_verify_init_expanded(meds_verify_state *state, const uint8_t *sig, size_t siglen,
                              const meds_expanded_public_key *key) {
    public_codes codes = {.g = key->g};

    if (!is_own(&key->tag)) {
        state->ready = 0;
        return -1;
    }
    return verify_rounds(state, &own_protocol, sig, siglen, &codes);
}
