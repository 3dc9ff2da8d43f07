/* CountUPC, with Reduced Weight and with fake bits. inner.h defines spreading and stripes. */
#include "lanes.h"

/* ---- Spreading the syndrome ---- */

/* Byte x becomes bit x mod r of s, for every x below `end`. */
static void spread_bytewise(uint8_t *spread, const uint32_t *s, size_t r, size_t end) {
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

/* The length of a stripe: r / 8, rounded up to a whole number of registers. */
static size_t stripe_bytes(size_t r) {
    return (r + 8 * LANES_BYTES - 1) / (8 * LANES_BYTES) * LANES_BYTES;
}

/* Bit j of byte x becomes bit (x + j * stripe) mod r of s, for x < r + stripe.
 *
 * The first stripe stacks eight stripes of the bytewise form. After that, byte x + stripe is byte
 * x shifted down, below bit (x + 8 * stripe) mod r of s. That is bit 0 of byte x + ahead, whether
 * this byte is sliced already or still bytewise. */
static void spread_sliced(uint8_t *spread, const uint32_t *s, size_t r) {
    const size_t stripe = stripe_bytes(r), ahead = 8 * stripe - r;

    spread_bytewise(spread, s, r, 8 * stripe + LANES_BYTES);
    for (size_t x = 0; x < stripe; x += LANES_BYTES) {
        lanes stacked = {0};
        UNROLLED for (int j = 0; j < 8; j++) {
            stacked |= lanes_load(spread + x + j * stripe) << j;
        }
        lanes_store(spread + x, stacked);
    }
    for (size_t x = 0; x < r; x += LANES_BYTES) {
        const lanes kept = lanes_load(spread + x) >> 1 & 0x7f * EACH_BYTE;
        const lanes top = lanes_load(spread + x + ahead) << 7 & 0x80 * EACH_BYTE;
        lanes_store(spread + x + stripe, kept | top);
    }
}

__attribute__((noinline)) void qcmdpc_spread(uint8_t *spread, const uint32_t *s, size_t r,
                                             qcmdpc_counting counting) {
    if (counting == QCMDPC_SLICED) {
        spread_sliced(spread, s, r);
    } else {
        spread_bytewise(spread, s, r, r + QCMDPC_COUNTER_BYTES(r) + LANES_BYTES);
    }
}

/* ---- Counting ---- */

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
    if (counting == QCMDPC_SLICED) {
        qcmdpc_sum_sliced(counters, spread, &used, stripe_bytes(r));
    } else {
        qcmdpc_sum_bytewise(counters, spread, &used, r);
    }
    memset(counters + r, 0, QCMDPC_COUNTER_BYTES(r) - r);
}

/* ---- The public functions ---- */

int qcmdpc_is_countable(const qcmdpc_block *h, size_t r, size_t alpha, qcmdpc_counting counting) {
    size_t weight = 0;

    if (!is_block_length(r) || h->slots > r || alpha >= h->slots || (alpha > 0 && h->leaky_flags)) {
        return 0;
    }
    for (size_t slot = 0; slot < h->slots; slot++) {
        const uint8_t flag = h->leaky_flags ? h->leaky_flags[slot] : QCMDPC_REAL;
        if (h->positions[slot] >= r || (flag != QCMDPC_REAL && flag != QCMDPC_FAKE)) {
            return 0;
        }
        weight += flag & 1;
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
