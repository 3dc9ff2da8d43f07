/* CountUPC, with Reduced Weight and with fake bits. */
#include "lanes.h"

/* ---- Spreading the syndrome ---- */

/* Byte x is bit x mod r of s, for every x that a run of counters can reach. */
static void spread_bytewise(uint8_t *spread, const uint32_t *s, size_t r) {
    const size_t end = r + QCMDPC_COUNTER_BYTES(r) + LANES_BYTES;

    for (size_t x = 0; x < r; x += 64) {
        spread_bits(spread + x, s + x / 32);
    }
    if (r < LANES_BYTES) {
        for (size_t x = r; x < end; x++) {
            spread[x] = spread[x - r];
        }
        return;
    }
    for (size_t x = r; x < end; x += LANES_BYTES) {
        lanes_store(spread + x, lanes_load(spread + x - r));
    }
}

/* Sliced counting cuts the counters into eight stripes, and gives each one bit of a byte. */
static size_t stripe_bytes(size_t r) {
    return (r + 8 * LANES_BYTES - 1) / (8 * LANES_BYTES) * LANES_BYTES;
}

/* In place: bit j of byte x becomes what byte x + j * stripe was, for x < r + stripe. */
static void stack_stripes(uint8_t *spread, size_t r) {
    const size_t stripe = stripe_bytes(r);

    for (size_t x = 0; x < stripe; x += LANES_BYTES) {
        lanes stacked = {0};
        UNROLLED for (int j = 0; j < 8; j++) {
            stacked |= lanes_load(spread + x + j * stripe) << j;
        }
        lanes_store(spread + x, stacked);
    }
    for (size_t x = 0; x < r; x += LANES_BYTES) {
        const lanes kept = lanes_load(spread + x) >> 1 & 0x7f * EACH_BYTE;
        lanes_store(spread + x + stripe, kept | lanes_load(spread + x + 8 * stripe) << 7);
    }
}

void qcmdpc_spread(uint8_t *spread, const uint32_t *s, size_t r, qcmdpc_counting counting) {
    spread_bytewise(spread, s, r);
    if (counting == QCMDPC_SLICED) {
        stack_stripes(spread, r);
    }
}

/* ---- Summing. Each sum is inlined twice, so that only fake bits pay for their masks. ---- */

INLINED lanes masked(lanes x, const uint8_t *flags, size_t slot) {
    return flags ? x & (0u - flags[slot]) : x;
}

#define RUN (LANES_BYTES == 16 ? 16 : 8) /* registers of counters */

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

/* Adds a and b to a plane of counter bits, and gives the carry. */
INLINED lanes add_two(lanes *plane, lanes a, lanes b) {
    const lanes differ = a ^ b, carry = a ^ (differ & (a ^ *plane));
    *plane ^= differ;
    return carry;
}

INLINED void add_one(lanes planes[8], int first, lanes carry) {
    UNROLLED for (int k = first; k < 8; k++) {
        const lanes next = planes[k] & carry;
        planes[k] ^= carry;
        carry = next;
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
                        const uint8_t *flags, size_t slots, size_t r) {
    const size_t stripe = stripe_bytes(r);

#define TERM(k) masked(lanes_load(from + list[slot + (k)]), flags, slot + (k))
#define TWOS(k) add_two(&planes[0], TERM(k), TERM((k) + 1))
    for (size_t i = 0; i < stripe; i += LANES_BYTES) {
        const uint8_t *const from = spread + i;
        lanes planes[8]; /* plane k has bit k of each counter */
        size_t slot = 0;

        UNROLLED for (int k = 0; k < 8; k++) {
            planes[k] = lanes_of(0);
        }
        for (; slot + 8 <= slots; slot += 8) {
            lanes fours[2];
            UNROLLED for (int k = 0; k < 2; k++) {
                const lanes twos = TWOS(4 * k);
                fours[k] = add_two(&planes[1], twos, TWOS(4 * k + 2));
            }
            add_one(planes, 3, add_two(&planes[2], fours[0], fours[1]));
        }
        for (; slot + 2 <= slots; slot += 2) {
            add_one(planes, 1, TWOS(0));
        }
        if (slot < slots) {
            add_one(planes, 0, TERM(0));
        }
        transpose(planes);
        UNROLLED for (int j = 0; j < 8; j++) {
            lanes_store(counters + i + j * stripe, planes[j]);
        }
    }
#undef TWOS
#undef TERM
}

static void sum(uint8_t *counters, const uint8_t *spread, const qcmdpc_block *h, size_t r,
                qcmdpc_counting counting) {
    const uint8_t *const flags = h->leaky_flags;

    if (counting == QCMDPC_SLICED && flags) {
        sum_sliced(counters, spread, h->positions, flags, h->slots, r);
    } else if (counting == QCMDPC_SLICED) {
        sum_sliced(counters, spread, h->positions, NULL, h->slots, r);
    } else if (flags) {
        sum_bytewise(counters, spread, h->positions, flags, h->slots, r);
    } else {
        sum_bytewise(counters, spread, h->positions, NULL, h->slots, r);
    }
    memset(counters + r, 0, QCMDPC_COUNTER_BYTES(r) - r);
}

void qcmdpc_count_spread(uint8_t *counters, const uint8_t *spread, const qcmdpc_block *h, size_t r,
                         size_t alpha, size_t offset, qcmdpc_counting counting) {
    uint32_t chosen[QCMDPC_MAX_WEIGHT];
    qcmdpc_block used = *h;

    if (alpha > 0) {
        used.positions = chosen;
        used.slots -= alpha;
        for (size_t i = 0; i < used.slots; i++) {
            chosen[i] = h->positions[offset + i - (offset + i < h->slots ? 0 : h->slots)];
        }
    }
    sum(counters, spread, &used, r, counting);
}

/* ---- The public functions ---- */

int qcmdpc_is_countable(const qcmdpc_block *h, size_t r, size_t alpha, qcmdpc_counting counting) {
    size_t weight = 0;

    if (!is_block_length(r) || h->slots > r || alpha >= h->slots || (alpha > 0 && h->leaky_flags)) {
        return 0;
    }
    for (size_t slot = 0; slot < h->slots; slot++) {
        const uint8_t real = h->leaky_flags ? h->leaky_flags[slot] : 1;
        if (h->positions[slot] >= r || real > 1) {
            return 0;
        }
        weight += real;
    }
    return weight <= QCMDPC_MAX_WEIGHT &&
           (counting == QCMDPC_BYTEWISE || counting == QCMDPC_SLICED);
}

qcmdpc_status qcmdpc_count_upc_reduced(uint8_t *counters, const uint32_t *s, const qcmdpc_block *h,
                                       size_t r, size_t alpha, size_t offset,
                                       qcmdpc_counting counting, uint8_t *work) {
    if (!qcmdpc_is_countable(h, r, alpha, counting) || offset >= h->slots) {
        return QCMDPC_BAD_PARAMETER;
    }
    qcmdpc_spread(work, s, r, counting);
    qcmdpc_count_spread(counters, work, h, r, alpha, offset, counting);
    return QCMDPC_OK;
}

qcmdpc_status qcmdpc_count_upc(uint8_t *counters, const uint32_t *s, const qcmdpc_block *h,
                               size_t r, qcmdpc_counting counting, uint8_t *work) {
    return qcmdpc_count_upc_reduced(counters, s, h, r, 0, 0, counting, work);
}
