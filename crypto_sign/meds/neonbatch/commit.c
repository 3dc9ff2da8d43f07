/* The rounds, eight at a time. A queue holds the next rounds in order, one for each lane. After an
 * attempt at all of them, those before the first failure are hashed and leave. The round that
 * failed stays, with its next seed. So do those behind it, whose work is done again: that happens
 * about once in a thousand rounds, and spares holding their results.
 *
 * Only Solve and the two inversions run in lanes. What reads a code runs a round at a time, so the
 * rounds of a batch may be on different codes. */
#include "../commit.h"
#include "batch.h"
#include "sampler.h"

_Static_assert(MEDS_VERSION == MEDS_2024 && MEDS_S == 2, "a queued round's code must stay loaded");

typedef struct {
    round_input input;
    round_seeds seeds; /* of the current attempt */
    size_t failures;
} queued_round;

typedef struct {
    queued_round queue[LANES];
    size_t first, count; /* the queue holds rounds first .. first + count - 1 */
    batch rounds;
    union {
        tableau tableau;
        map w;
    };
} workspace;

static void draw_seeds(queued_round *queued, const round_plan *plan, size_t round,
                       const uint8_t seed[MEDS_SEED_BYTES]) {
    xof_salted(&queued->seeds, sizeof queued->seeds, plan->salt, seed, (uint32_t)round);
}

static void fill_queue(workspace *s, round_plan *plan) {
    for (; s->count < LANES && s->first + s->count < plan->rounds; s->count++) {
        queued_round *const queued = &s->queue[s->count];
        const size_t round = s->first + s->count;

        plan->next(plan, round, &queued->input);
        queued->failures = 0;
        if (queued->input.response == NULL) {
            draw_seeds(queued, plan, round, queued->input.seed);
        }
    }
}

/* Not inlined, so that its sampler lies in the stack that commit_rounds wipes. */
static __attribute__((noinline)) void read_weights(matrix *weights, const queued_round *queued) {
    if (queued->input.response != NULL) {
        unpack_matrix(weights, queued->input.response, 2, MEDS_K);
    } else {
        sampler stream;
        sampler_init(&stream, queued->seeds.matrix[0]);
        sampler_read_matrix(&stream, weights, 2, MEDS_K);
    }
}

/* Leaves A, B and L^-1 in each lane. Returns how many rounds precede the first that failed. Lanes
 * beyond the queue work on whatever they held. */
static size_t attempt(workspace *s, secrecy mode) {
    _Static_assert(SLOT_L == SLOT_B + 1, "C0 and C1 are a pair");
    uint16_t succeeded[LANES];
    size_t ready = 0;

    for (size_t lane = 0; lane < s->count; lane++) {
        matrix *const round = s->rounds.lane[lane];
        read_weights(&round[SLOT_A], &s->queue[lane]);
        code_combine(&round[SLOT_B], &round[SLOT_A], s->queue[lane].input.g, &s->w.linear);
    }
    lane_mask ok = batch_solve(&s->rounds, mode, &s->tableau);
    ok = vandq_u16(ok, batch_invert(&s->rounds, SLOT_B, MEDS_N, mode, &s->tableau));
    for (size_t lane = 0; lane < s->count; lane++) {
        matrix *const round = s->rounds.lane[lane];
        map_prepare(&round[SLOT_L], &round[SLOT_A], &round[SLOT_B], s->queue[lane].input.g,
                    &s->w.linear);
    }
    ok = vandq_u16(ok, batch_invert(&s->rounds, SLOT_L, MEDS_K, mode, &s->tableau));

    /* A failed attempt is public, and its values are discarded. */
    vst1q_u16(succeeded, ok);
    while (ready < s->count && ct_reveal(succeeded[ready])) {
        ready++;
    }
    return ready;
}

static void absorb_ready(shake256incctx *hash, workspace *s, const round_plan *plan, size_t ready) {
    for (size_t lane = 0; lane < ready; lane++) {
        s->w.a = s->rounds.lane[lane][SLOT_A];
        s->w.b = s->rounds.lane[lane][SLOT_B];
        s->w.l_inv = s->rounds.lane[lane][SLOT_L];
        round_absorb(hash, &s->w, s->queue[lane].input.g);
        if (plan->repeats != NULL) {
            plan->repeats[s->first + lane] = (uint8_t)s->queue[lane].failures;
        }
    }
    s->first += ready;
    s->count -= ready;
    memmove(s->queue, s->queue + ready, s->count * sizeof s->queue[0]);
}

/* Returns whether the round at the head of the queue, which has failed, can be tried again. */
static int repeat_first(workspace *s, const round_plan *plan) {
    queued_round *const queued = &s->queue[0];

    if (queued->input.response != NULL || ++queued->failures == MEDS_MAX_ATTEMPTS) {
        return 0;
    }
    draw_seeds(queued, plan, s->first, queued->seeds.next);
    return 1;
}

int commit_rounds(shake256incctx *hash, round_plan *plan) {
    workspace s;
    int ok = 1;

    memset(&s, 0, sizeof s);
    while (ok && s.first < plan->rounds) {
        fill_queue(&s, plan);
        absorb_ready(hash, &s, plan, attempt(&s, plan->mode));
        ok = s.count == 0 || repeat_first(&s, plan);
    }
    ct_wipe(&s, sizeof s);
    wipe_callee_stack();
    return ok;
}
