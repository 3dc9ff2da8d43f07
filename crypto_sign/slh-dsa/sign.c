/* Key generation and signing (Algorithms 18 and 19). Secrets are handled only in functions that are
 * not inlined, whose frames the caller then wipes. */
#include "ct.h"
#include "operations.h"
#include "pieces.h"
#include "trees.h"

#define SECRET_FRAME static __attribute__((noinline))

CT_DEFINE_STACK_WIPE(wipe_stack, SLH_STACK_BYTES)

void slh_keygen_internal(uint8_t *sk) {
    slh_signer signer;

    slh_top_root(&signer, SLH_PK_ROOT(SLH_SK_PK(sk)), sk);
    wipe_stack();
    ct_wipe(&signer, sizeof signer);
}

SECRET_FRAME void begin_prf_msg(slh_stream *stream, const message_prefix *prefix,
                                const uint8_t *opt_rand, const uint8_t *sk) {
    slh_prf_msg_begin(stream, SLH_SK_PRF(sk), opt_rand);
    message_prefix_absorb(prefix, slh_stream_absorb, stream);
}

SECRET_FRAME void begin_h_msg(slh_stream *stream, const message_prefix *prefix, const uint8_t *r,
                              const uint8_t *sk) {
    slh_h_msg_begin(stream, r, SLH_SK_PK(sk));
    message_prefix_absorb(prefix, slh_stream_absorb, stream);
}

static inline const uint8_t *opt_rand_of(const uint8_t *rnd, const uint8_t *sk) {
    return rnd != NULL ? rnd : SLH_SK_PK(sk);
}

SECRET_FRAME void hash_message(slh_signer *signer, uint8_t *r, const message_prefix *prefix,
                               const uint8_t *m, size_t mlen, const uint8_t *rnd,
                               const uint8_t *sk) {
    slh_stream *const stream = signer->lists; /* not yet in use */

    begin_prf_msg(stream, prefix, opt_rand_of(rnd, sk), sk);
    slh_stream_absorb(stream, m, mlen);
    slh_prf_msg_end(stream, r, SLH_SK_PRF(sk));
    begin_h_msg(stream, prefix, r, sk);
    slh_stream_absorb(stream, m, mlen);
    slh_h_msg_end(stream, signer->signed_value.digest, r, SLH_SK_PK(sk));
}

void slh_sign_internal(uint8_t *sig, const message_prefix *prefix, const uint8_t *m, size_t mlen,
                       const uint8_t *rnd, const uint8_t *sk) {
    slh_signer signer;
    memory_sink memory;
    uint8_t r[SLH_N];

    hash_message(&signer, r, prefix, m, mlen, rnd, sk);
    /* This sink has room for the signature, and so cannot fail. */
    (void)slh_sign_digest(&signer, memory_sink_open(&memory, sig, SLH_SIG_BYTES), r, sk);
    wipe_stack();
    ct_wipe(&signer, sizeof signer);
}

void slh_sign_abandon(slh_sign_state *state) {
    ct_wipe(state, sizeof *state);
}

/* How every call in pieces ends. */
static inline __attribute__((always_inline)) int leave(slh_sign_state *state, int status) {
    wipe_stack();
    if (status != 0) {
        slh_sign_abandon(state);
    }
    return status;
}

SECRET_FRAME int begin_first_pass(slh_sign_state *state, const uint8_t *rnd) {
    memcpy(state->opt_rand, opt_rand_of(rnd, state->sk), SLH_N);
    begin_prf_msg(&state->prf_msg, &state->prefix, state->opt_rand, state->sk);
    state->pass = 1;
    return 0;
}

int slh_sign_init(slh_sign_state *state, const message_prefix *prefix, const uint8_t *rnd,
                  const uint8_t *sk) {
    state->prefix = *prefix;
    state->sk = sk;
    return leave(state, begin_first_pass(state, rnd));
}

/* The second pass computes R again, to see that its message is the first one's. Both of its hashes
 * read one copy, since the caller's memory might change between them. */
SECRET_FRAME int absorb(slh_sign_state *state, const uint8_t *m, size_t mlen) {
    if (state->pass == 0) {
        return -1;
    }
    if (state->pass == 1) {
        slh_stream_absorb(&state->prf_msg, m, mlen);
        return 0;
    }
    for (size_t done = 0; done < mlen; done += sizeof state->copy) {
        const size_t bytes = mlen - done < sizeof state->copy ? mlen - done : sizeof state->copy;

        memcpy(state->copy, m + done, bytes);
        slh_stream_absorb(&state->prf_msg, state->copy, bytes);
        slh_stream_absorb(&state->h_msg, state->copy, bytes);
    }
    return 0;
}

int slh_sign_update(slh_sign_state *state, const uint8_t *m, size_t mlen) {
    return leave(state, absorb(state, m, mlen));
}

SECRET_FRAME int begin_second_pass(slh_sign_state *state) {
    if (state->pass != 1) {
        return -1;
    }
    slh_prf_msg_end(&state->prf_msg, state->r, SLH_SK_PRF(state->sk));
    begin_prf_msg(&state->prf_msg, &state->prefix, state->opt_rand, state->sk);
    begin_h_msg(&state->h_msg, &state->prefix, state->r, state->sk);
    state->pass = 2;
    return 0;
}

int slh_sign_rewind(slh_sign_state *state) {
    return leave(state, begin_second_pass(state));
}

SECRET_FRAME int end_second_pass(slh_sign_state *state, uint8_t *digest) {
    uint8_t again[SLH_N];
    uint32_t difference = 0;

    if (state->pass != 2) {
        return -1;
    }
    slh_prf_msg_end(&state->prf_msg, again, SLH_SK_PRF(state->sk));
    slh_h_msg_end(&state->h_msg, digest, state->r, SLH_SK_PK(state->sk));
    for (size_t i = 0; i < SLH_N; i++) {
        difference |= again[i] ^ state->r[i];
    }
    /* This says only whether the caller gave the same message twice. */
    return ct_reveal(difference) ? -1 : 0;
}

int slh_sign_final(slh_sign_state *state, sink *out) {
    slh_signer signer;
    int status = end_second_pass(state, signer.signed_value.digest);

    if (status == 0) {
        status = slh_sign_digest(&signer, out, state->r, state->sk);
    }
    wipe_stack();
    ct_wipe(&signer, sizeof signer);
    slh_sign_abandon(state);
    return status;
}
