/* The decoder's counters, as the sum of the rotations that a walk (../ring/walk.h) visits.
 *
 * The window is the walk's working copy of the syndrome. It is cut into strips of VECTORS words,
 * one strip for each word of a vector: vector i holds word i of every strip. A rotation by words
 * then moves whole vectors, and a rotation by bits combines two neighbouring vectors, so nothing
 * crosses between the words of a vector. A row is the rotation for one step, or zero if the step
 * is idle.
 *
 * The counters lie in strips too, and are bit-sliced: plane k holds bit k of every counter, and a
 * column holds one vector of each plane. The low planes use carry-save addition. Each has a saved
 * vector of the same weight, which waits until a second one arrives, so that one full adder takes
 * both. */
#include "ct.h"
#include "kernels.h"

#define STRIPS_BITS (VECTORS * VECTOR_BITS)
#define LAP 8 /* vectors in one iteration of a step's loop */

/* Word j of the polynomial, as an index among the words of the strips. */
INLINE size_t place_of(size_t j) {
    return j % VECTORS * VECTOR_WORDS + j / VECTORS;
}

static void open_window(counters *c, const poly *s) {
    for (size_t i = 0; i < VECTORS; i++) {
        vector words = {0};

        UNROLLED for (size_t strip = 0; strip < VECTOR_WORDS; strip++) {
            words[strip] = s->d[strip * VECTORS + i];
        }
        c->window.v[i] = words;
    }
    UNROLLED for (size_t j = BIKE_R / 64; j < STRIPS_BITS / 64; j++) {
        c->window.d[place_of(j)] |= repeated_word(s->d, j - BIKE_R / 64);
    }
}

/* Continues each strip by as much as a step reads. A strip goes on into the next one. The last
 * goes on into the first, from the bit that it has already repeated up to. */
static void extend_window(vector *w) {
    enum { WORDS = (STRIPS_BITS - BIKE_R) / 64, BITS = (STRIPS_BITS - BIKE_R) % 64 };

    _Static_assert(WORDS + REACH + 1 < VECTORS, "the first strip is long enough");
    UNROLLED for (size_t i = 0; i <= REACH; i++) {
        w[VECTORS + i] = next_words(w[i], w[WORDS + i] >> BITS | w[WORDS + i + 1] << (64 - BITS));
    }
}

/* Adds a row to a column. The lowest `depth` planes have a vector saved, and the next has none. */
INLINE void add_row(column *c, vector row, size_t depth) {
    UNROLLED for (size_t k = 0; k < depth; k++) {
        row = full_add(&c->low[k].plane, c->low[k].saved, row);
    }
    if (depth < SAVING_PLANES) {
        c->low[depth].saved = row;
        return;
    }
    UNROLLED for (size_t k = 0; k < PLANES - SAVING_PLANES; k++) {
        const vector plane = c->high[k];

        c->high[k] = plane ^ row;
        row &= plane;
    }
}

/* The window moves by passing through one stage for each bit of the distance, from the highest.
 * Stage k gives out either the vector that it takes in, or the one that it took 2^k turns ago.
 * The highest stage reads both from memory, and the others remember theirs. */
typedef struct {
    vector masks[MOVE_BITS], earlier[MOVE_BITS - 1][1 << (MOVE_BITS - 2)], moved;
    shift bits;
} mover;

#define TOP_DISTANCE (1 << (MOVE_BITS - 1))

/* Feeds in w[t] and w[t + TOP_DISTANCE], which gives vector t + 1 - TOP_DISTANCE of the moved
 * window. t is a constant, and may be given mod LAP once all stages are full. */
INLINE vector feed(mover *m, const vector *w, size_t t, int full) {
    vector x = select_vector(m->masks[MOVE_BITS - 1], w[t + TOP_DISTANCE], w[t]);

    UNROLLED for (size_t i = 2; i <= MOVE_BITS; i++) {
        const size_t k = MOVE_BITS - i, distance = (size_t)1 << k;
        const vector taken = x;

        x = select_vector(m->masks[k], taken, m->earlier[k][t % distance]);
        m->earlier[k][t % distance] = taken;
        if (!full && t < TOP_DISTANCE - distance) {
            break;
        }
    }
    return x;
}

INLINE void take_vectors(mover *m, vector *w, column *columns, size_t count, size_t depth) {
    UNROLLED for (size_t i = 0; i < count; i++) {
        const vector next = feed(m, w + TOP_DISTANCE, i, 1);

        w[i] = m->moved;
        add_row(columns + i, funnel(m->moved, next, m->bits), depth);
        m->moved = next;
        /* Without this, the compiler keeps loaded vectors for later, and runs out of registers. */
        __asm__ volatile("" ::: "memory");
    }
}

/* Moves the window and adds the row, in one pass. */
INLINE void take_step(counters *c, walk_step step, size_t depth) {
    vector *const w = c->window.v;
    mover m = {.bits = shift_of(STEP_BITS(step), ct_nonzero(STEP_STOPS(step)))};

    UNROLLED for (size_t k = 0; k < MOVE_BITS; k++) {
        m.masks[k] = each_bit(ct_negative((int32_t)(STEP_UNITS(step) << (31 - k))));
    }
    UNROLLED for (size_t t = 0; t < TOP_DISTANCE; t++) {
        m.moved = feed(&m, w, t, 0);
    }
    ROLLED for (size_t i = 0; i < VECTORS - VECTORS % LAP; i += LAP) {
        take_vectors(&m, w + i, c->columns + i, LAP, depth);
    }
    take_vectors(&m, w + VECTORS - VECTORS % LAP, c->columns + VECTORS - VECTORS % LAP,
                 VECTORS % LAP, depth);
}

#define DEFINE_STEP(depth)                                                                         \
    static void step_##depth(counters *c, walk_step step) {                                        \
        take_step(c, step, depth);                                                                 \
    }
DEFINE_STEP(0)
DEFINE_STEP(1)
DEFINE_STEP(2)
DEFINE_STEP(3)
DEFINE_STEP(4)

void prepare_checks(checks *out, const uint32_t list[BIKE_D]) {
    uint32_t stops[BIKE_D];

    memcpy(stops, list, sizeof stops);
    plan_walk(out->steps, KEY_STEPS, stops, BIKE_D, 6, REACH);
}

/* A step's depth is the number of trailing zeros in the count of the steps after it. So the last
 * step leaves nothing saved, and the first steps find zeros where nothing has been saved yet. */
void count_checks(counters *out, const poly *s, const checks *h) {
    static void (*const steps[SAVING_PLANES + 1])(counters *, walk_step) = {step_0, step_1, step_2,
                                                                            step_3, step_4};

    open_window(out, s);
    memset(out->columns, 0, sizeof out->columns);
    for (uint32_t i = 0; i < KEY_STEPS; i++) {
        extend_window(out->window.v);
        steps[__builtin_ctz((KEY_STEPS - 1 - i) | 1 << SAVING_PLANES)](out, h->steps[i]);
    }
}

/* A counter reaches the threshold if adding 2^PLANES - threshold to it carries out. */
void flip(poly *e, const poly *among, const counters *c, uint32_t threshold) {
    vector addend[PLANES];

    UNROLLED for (size_t k = 0; k < PLANES; k++) {
        addend[k] = each_bit(ct_nonzero((0u - threshold) >> k & 1));
    }
    for (size_t i = 0; i < VECTORS; i++) {
        const column *const here = &c->columns[i];
        vector carry = {0};

        UNROLLED for (size_t k = 0; k < PLANES; k++) {
            vector plane = k < SAVING_PLANES ? here->low[k].plane : here->high[k - SAVING_PLANES];

            carry = full_add(&plane, carry, addend[k]);
        }
        UNROLLED for (size_t strip = 0; strip < VECTOR_WORDS; strip++) {
            const size_t j = strip * VECTORS + i;

            e->d[j] ^= carry[strip] & (among ? among->d[j] : UINT64_MAX);
        }
    }
    trim(e->v, BIKE_R);
}

uint32_t weight(const poly *a) {
    uint32_t total = 0;

    for (size_t i = 0; i <= BIKE_R / 64; i++) {
        total += (uint32_t)__builtin_popcountll(a->d[i]);
    }
    return total;
}
