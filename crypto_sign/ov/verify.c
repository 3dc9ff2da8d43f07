/* Verification. Nothing here is secret.
 *
 * The equations' value at a signature s is the sum of s[i] * s[j] * cell(i, j). No cell is
 * multiplied. Each is added to a "bucket" chosen by the value of s[i] * s[j], and the buckets are
 * scaled once, at the end. The paper (see sizes.h) verifies with such accumulators, after Chou,
 * Kannwischer and Yang, "Rainbow on Cortex-M4". kernels.h says how they are indexed. */
#include "hashes.h"
#include "pieces.h"

#define READY 0x4F564F56u

/* This and verify_hashed have frames of their own, so that crypto_sign_verify never holds the
 * sponge and the buckets at once. */
static __attribute__((noinline)) void hash_message(cell target, const uint8_t *sig,
                                                   const uint8_t *m, size_t mlen) {
    shake256incctx salted;

    absorb_message(&salted, m, mlen, sig + OV_SIG_SALT);
    squeeze_target(target, &salted);
}

static void start(ov_verify_state *state, const uint8_t *sig, const cell target) {
    /* The target goes into the bucket of 1, so that a valid signature makes the total zero. */
    memset(state->buckets, 0, sizeof state->buckets);
    memcpy(state->buckets[BUCKET_OF_ONE].e, target, OV_CELL);
    prepare_variables(state->variables, sig);
    state->taken = state->row = state->column = 0;
    state->end = OV_V;
    state->ready = READY;
}

int ov_verify_init(ov_verify_state *state, const uint8_t *sig, size_t siglen, const uint8_t *m,
                   size_t mlen) {
    state->ready = 0;
    if (siglen != CRYPTO_BYTES) {
        return -1;
    }
    hash_message(state->partial, sig, m, mlen);
    start(state, sig, state->partial);
    return 0;
}

/* Moves to the key's next row of cells. The key holds the rows of A, then of B, then of C. */
static void next_row(ov_verify_state *state) {
    state->row++;
    if (state->end == OV_V && state->row == OV_V) {
        state->row = 0;
        state->end = OV_N;
    }
    state->column = state->end == OV_N && state->row < OV_V ? OV_V : state->row;
}

static void take_cells(ov_verify_state *state, const uint8_t *cells, size_t count) {
    while (count > 0) {
        const size_t left = state->end - state->column, run = count < left ? count : left;
        const variable row = state->variables[state->row];

        if (row != VARIABLE_ZERO) {
            add_to_buckets(state->buckets, row, state->variables + state->column, cells, run);
        }
        state->column += run;
        if (run == left) {
            next_row(state);
        }
        cells += run * OV_CELL;
        count -= run;
    }
}

/* Takes A and B from the seed, at most a row at a time. A row whose variable is zero adds nothing,
 * so it is never generated. This is the paper's lazy sampling. */
static __attribute__((noinline)) void take_stream(ov_verify_state *state, const uint8_t *seed) {
    stream_key key;
    STREAM_BUFFER(buffer, OV_STREAM_RUN);
    const uint8_t *end = NULL; /* of the cells just before `offset`, if they were made */

    stream_init(&key, seed);
    for (size_t offset = 0; state->row < OV_V;) {
        size_t count = state->end - state->column;
        if (state->variables[state->row] == VARIABLE_ZERO) {
            next_row(state);
            end = NULL;
        } else {
            count = count < OV_STREAM_RUN ? count : OV_STREAM_RUN;
            const uint8_t *cells = stream_more_cells(&key, buffer, end, offset, count);
            take_cells(state, cells, count);
            end = cells + count * OV_CELL;
        }
        offset += count * OV_CELL;
    }
}

int ov_verify_key(ov_verify_state *state, const uint8_t *piece, size_t bytes) {
    const size_t head = OV_SHORT_PK ? OV_SEED_BYTES : 0;

    if (state->ready != READY || bytes > OV_PK_BYTES - state->taken) {
        state->ready = 0;
        return -1;
    }
    while (bytes > 0) {
        const int in_seed = OV_SHORT_PK && state->taken < OV_SEED_BYTES;
        const size_t unit = in_seed ? OV_SEED_BYTES : OV_CELL;
        const size_t held = in_seed ? state->taken : (state->taken - head) % OV_CELL;
        size_t step = bytes < unit - held ? bytes : unit - held;

        if (!in_seed && step == OV_CELL) {
            step = bytes - bytes % OV_CELL;
            take_cells(state, piece, step / OV_CELL);
        } else {
            memcpy(state->partial + held, piece, step);
            if (held + step == unit && in_seed) {
                take_stream(state, state->partial);
            } else if (held + step == unit) {
                take_cells(state, state->partial, 1);
            }
        }
        state->taken += step;
        piece += step;
        bytes -= step;
    }
    return 0;
}

int ov_verify_final(ov_verify_state *state) {
    const int whole = state->ready == READY && state->taken == OV_PK_BYTES;

    state->ready = 0;
    if (!whole) {
        return -1;
    }
    return buckets_cancel(state->buckets) ? 0 : -1;
}

static __attribute__((noinline)) int verify_hashed(const uint8_t *sig, const cell target,
                                                   const uint8_t *pk) {
#ifdef OV_STATE_ALIGNMENT
    _Alignas(OV_STATE_ALIGNMENT)
#endif
        ov_verify_state state;

    start(&state, sig, target);
    ov_verify_key(&state, pk, CRYPTO_PUBLICKEYBYTES);
    return ov_verify_final(&state); /* which fails if that did */
}

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk) {
    cell target;

    if (siglen != CRYPTO_BYTES) {
        return -1;
    }
    hash_message(target, sig, m, mlen);
    return verify_hashed(sig, target, pk);
}
