/* A "way" is one of the four states of KeccakF1600x4_StatePermute. When a stream ends, its way
 * takes the next one. Once no stream is left for a way, the others finish on the scalar
 * permutation, which then costs less. */
#include "shake_streams.h"

#include <arm_neon.h>

#include "ct.h"
#include "fips202.h"
#include "shake256x4.h"

#define WAYS SHAKE256X4_WAYS
#define SINGLE_WAYS 2
#define SUFFIX_SHAKE 0x1f
#define IDLE SIZE_MAX

typedef struct {
    keccakx4_state states;
    uint64_t unpaired[WAYS - SINGLE_WAYS][KECCAKF1600_LANES + 1];
    size_t stream[WAYS], progress[WAYS];
} ways;

/* A way's state as consecutive lanes. For the paired ways this is a copy, which unpair() makes. */
static uint64_t *lanes_of(ways *w, size_t way) {
    return way < SINGLE_WAYS ? w->states.single[way] : w->unpaired[way - SINGLE_WAYS];
}

static inline __attribute__((always_inline)) void unpair(ways *w, size_t lanes) {
#pragma GCC unroll 13
    for (size_t i = 0; i < lanes; i += 2) {
        const uint64x2_t even = vld1q_u64(w->states.paired[i]);
        const uint64x2_t odd = i + 1 < lanes ? vld1q_u64(w->states.paired[i + 1]) : even;

        vst1q_u64(&w->unpaired[0][i], vzip1q_u64(even, odd));
        vst1q_u64(&w->unpaired[1][i], vzip2q_u64(even, odd));
    }
}

/* Absorbs and pads the stream's input, in a state whose lanes are `stride` words apart. */
static void absorb(uint64_t *lanes, size_t stride, const shake_streams *s, size_t stream) {
    const size_t seed_lanes = s->seed_bytes / 8;

#pragma GCC unroll 25
    for (size_t i = 0; i < KECCAKF1600_LANES; i++) {
        lanes[i * stride] = 0;
    }
    for (size_t i = 0; i < seed_lanes; i++) {
        memcpy(&lanes[i * stride], s->seed + 8 * i, 8);
    }
    lanes[seed_lanes * stride] = s->nonces[stream] | (uint64_t)SUFFIX_SHAKE << 8 * s->nonce_bytes;
    lanes[(s->rate / 8 - 1) * stride] = UINT64_C(1) << 63;
}

static void start(ways *w, size_t way, const shake_streams *s, size_t stream) {
    w->stream[way] = stream;
    w->progress[way] = 0;
    if (way < SINGLE_WAYS) {
        absorb(w->states.single[way], 1, s, stream);
    } else {
        absorb((uint64_t *)w->states.paired + (way - SINGLE_WAYS), 2, s, stream);
    }
}

static void read_alone(uint64_t *lanes, const shake_streams *s, size_t stream, size_t progress) {
    while (progress < s->goal) {
        KeccakF1600_StatePermute(lanes);
        progress = s->read(s->context, stream, progress, (const uint8_t *)lanes);
    }
}

/* Needs at least WAYS streams. Returns how many it has read, which leaves fewer than WAYS. */
static size_t read_together(ways *w, const shake_streams *s) {
    size_t next = 0, idle = WAYS;

    for (size_t way = 0; way < WAYS; way++) {
        w->stream[way] = IDLE;
    }
    while (s->count - next >= idle) {
        for (size_t way = 0; way < WAYS; way++) {
            if (w->stream[way] == IDLE) {
                start(w, way, s, next++);
            }
        }
        KeccakF1600x4_StatePermute(&w->states);
        unpair(w, SHAKE128_RATE / 8);
        idle = 0;
        for (size_t way = 0; way < WAYS; way++) {
            const uint8_t *block = (const uint8_t *)lanes_of(w, way);

            w->progress[way] = s->read(s->context, w->stream[way], w->progress[way], block);
            if (w->progress[way] >= s->goal) {
                w->stream[way] = IDLE;
                idle++;
            }
        }
    }
    if (idle < WAYS) {
        unpair(w, KECCAKF1600_LANES);
        for (size_t way = 0; way < WAYS; way++) {
            read_alone(lanes_of(w, way), s, w->stream[way], w->progress[way]);
        }
    }
    return next;
}

void read_shake_streams(const shake_streams *streams) {
    ways w;

    for (size_t i = streams->count < WAYS ? 0 : read_together(&w, streams); i < streams->count;
         i++) {
        absorb(w.states.single[0], 1, streams, i);
        read_alone(w.states.single[0], streams, i, 0);
    }
    ct_wipe(&w, sizeof w);
}
