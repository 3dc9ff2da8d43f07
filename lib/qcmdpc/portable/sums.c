/* CountUPC's sums, on vector registers or on words. ../inner.h defines the spread syndrome and
 * its stripes. Each sum is inlined twice, so that a block without fake bits does not pay for
 * masking. */
#include "adders.h"

INLINED lanes masked(lanes x, const uint8_t *flags, size_t slot) {
    return flags ? x & lanes_of_byte(flags + slot) : x;
}

#define RUN (LANES_BYTES == 16 ? 16 : 8) /* registers of counters */

/* A run is the counters that RUN registers hold. It takes the terms of all slots before it is
 * stored. */
INLINED void sum_bytewise(uint8_t *counters, const uint8_t *spread, const uint32_t *list,
                          const uint8_t *flags, size_t slots, size_t r) {
    for (size_t i = 0; i < r; i += RUN * LANES_BYTES) {
        lanes run[RUN];

        UNROLLED for (int k = 0; k < RUN; k++) {
            run[k] = lanes_of(0);
        }
        for (size_t slot = 0; slot < slots; slot++) {
            const uint8_t *const from = spread + i + list[slot];
            UNROLLED for (int k = 0; k < RUN; k++) {
                run[k] += masked(lanes_load(from + k * LANES_BYTES), flags, slot);
            }
        }
        UNROLLED for (int k = 0; k < RUN; k++) {
            lanes_store(counters + i + k * LANES_BYTES, run[k]);
        }
    }
}

void qcmdpc_sum_bytewise(uint8_t *counters, const uint8_t *spread, const qcmdpc_block *h,
                         size_t r) {
    if (h->leaky_flags) {
        sum_bytewise(counters, spread, h->positions, h->leaky_flags, h->slots, r);
    } else {
        sum_bytewise(counters, spread, h->positions, NULL, h->slots, r);
    }
}

/* Exchanges bit j of each byte of row k with bit k of that byte of row j. */
INLINED void transpose(lanes rows[8]) {
    UNROLLED for (int level = 0; level < 3; level++) {
        const int step = 1 << level;
        const uint32_t mask = 0xff / ((1u << step) + 1) * EACH_BYTE; /* 0x55, 0x33, 0x0f */
        UNROLLED for (int k = 0; k < 8; k++) {
            if (!(k & step)) {
                const lanes differ = (rows[k] >> step ^ rows[k + step]) & mask;
                rows[k] ^= differ << step;
                rows[k + step] ^= differ;
            }
        }
    }
}

INLINED void sum_sliced(uint8_t *counters, const uint8_t *spread, const uint32_t *list,
                        const uint8_t *flags, size_t slots, size_t stripe) {
    /* A tree of carry-save adders. PAIR_N(k) adds the terms of slots k to k + N - 1 to the planes
     * of weight below N / 2, and returns two carries of that weight. CARRY_N(k) adds those too,
     * and returns the carry of weight N. */
#define CARRY_1(k) masked(lanes_load(spread + list[k]), flags, k)
#define PAIR(plane, first, second)                                                                 \
    __extension__({                                                                                \
        const pair one##plane = first;                                                             \
        const pair other##plane = second;                                                          \
        add_pairs(&planes[plane], one##plane, other##plane);                                       \
    })
#define PAIR_2(k) pair_of(CARRY_1(k), CARRY_1((k) + 1))
#define PAIR_4(k) PAIR(0, PAIR_2(k), PAIR_2((k) + 2))
#define PAIR_8(k) PAIR(1, PAIR_4(k), PAIR_4((k) + 4))
#define PAIR_16(k) PAIR(2, PAIR_8(k), PAIR_8((k) + 8))
#define PAIR_32(k) PAIR(3, PAIR_16(k), PAIR_16((k) + 16))
#define CARRY_2(k) add_pair(&planes[0], PAIR_2(k))
#define CARRY_4(k) add_pair(&planes[1], PAIR_4(k))
#define CARRY_8(k) add_pair(&planes[2], PAIR_8(k))
#define CARRY_16(k) add_pair(&planes[3], PAIR_16(k))
#define CARRY_32(k) add_pair(&planes[4], PAIR_32(k))
    for (size_t i = 0; i < stripe; i += LANES_BYTES, spread += LANES_BYTES) {
        lanes planes[8]; /* plane k has bit k of each counter */
        size_t slot = 0;

        UNROLLED for (int k = 0; k < 8; k++) {
            planes[k] = lanes_of(0);
        }
        /* The terms that the main loop leaves over come first, in groups of 1, 2, 4 and so on. In
         * that order, each group's carry goes to a plane that is still zero. */
        if (slots & 1) {
            planes[0] = CARRY_1(0);
            slot = 1;
        }
        if (slots & 2) {
            planes[1] = CARRY_2(slot);
            slot += 2;
        }
        if (slots & 4) {
            planes[2] = CARRY_4(slot);
            slot += 4;
        }
        if (slots & 8) {
            planes[3] = CARRY_8(slot);
            slot += 8;
        }
#if LANES_BYTES >= 32
        if (slots & 16) {
            planes[4] = CARRY_16(slot);
            slot += 16;
        }
        for (; slot < slots; slot += 32) {
            add_one(planes, 5, CARRY_32(slot));
        }
#else /* Groups of 32 would take more stack. */
        for (; slot < slots; slot += 16) {
            add_one(planes, 4, CARRY_16(slot));
        }
#endif
        /* Turn the eight planes into the byte counters of the eight stripes. */
        transpose(planes);
        UNROLLED for (int j = 0; j < 8; j++) {
            lanes_store(counters + i + j * stripe, planes[j]);
        }
    }
}

void qcmdpc_sum_sliced(uint8_t *counters, const uint8_t *spread, const qcmdpc_block *h,
                       size_t stripe) {
    if (h->leaky_flags) {
        sum_sliced(counters, spread, h->positions, h->leaky_flags, h->slots, stripe);
    } else {
        sum_sliced(counters, spread, h->positions, NULL, h->slots, stripe);
    }
}
