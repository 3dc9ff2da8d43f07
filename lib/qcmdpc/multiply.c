/* Products mod x^r + 1, on the Karatsuba and reduction of common/gf2x/. */
#include "ct.h"
#include "lanes.h"

_Static_assert(QCMDPC_MULTIPLY_WORK_WORDS(64) == 2 * 2 + KARATSUBA_SCRATCH_WORDS(2, 2),
               "the work area is the double-length product and Karatsuba's scratch");

/* The depth allows for the recursion and for the largest leaf. */
CT_DEFINE_STACK_WIPE(wipe_stack, 512 * sizeof(void *))

static int is_ring_length(size_t r) {
    return is_block_length(r) && r % 2 == 1;
}

#if LANES_BYTES >= 32
/* ring_reduce() on vectors, except that it leaves the bits from r upward as they come. */
static void fold(uint32_t *out, const uint32_t *product, size_t r) {
    const size_t words = r / 32 + 1, used = r % 32;
    const uint32_t *const high = product + r / 32;
    size_t i = 0;

    for (; i + LANES_BYTES / 4 <= words; i += LANES_BYTES / 4) {
        const lanes wrapped = lanes_load(high + i) >> used | lanes_load(high + i + 1)
                                                                 << (32 - used);
        lanes_store(out + i, lanes_load(product + i) ^ wrapped);
    }
    for (; i < words; i++) {
        out[i] = product[i] ^ (high[i] >> used | high[i + 1] << (32 - used));
    }
}
#else
#define fold ring_reduce
#endif

qcmdpc_status qcmdpc_reduce(uint32_t *out, const uint32_t *product, size_t r) {
    if (!is_ring_length(r)) {
        return QCMDPC_BAD_PARAMETER;
    }
    fold(out, product, r);
    cut_string(out, r);
    return QCMDPC_OK;
}

qcmdpc_status qcmdpc_multiply(uint32_t *out, const uint32_t *a, const uint32_t *b, size_t r,
                              qcmdpc_leaf leaf, size_t base, uint32_t *work) {
    const int is_schoolbook = leaf == QCMDPC_VERTICAL || leaf == QCMDPC_HORIZONTAL;
    const int is_known =
        is_schoolbook ? base >= 1 && base <= QCMDPC_MAX_BASE : leaf == QCMDPC_BIKE_LEAF;

    if (!is_ring_length(r) || !is_known) {
        return QCMDPC_BAD_PARAMETER;
    }
    karatsuba_leaf end = qcmdpc_bike_leaf;
    size_t words = (r + 31) / 32;

    if (is_schoolbook) {
        end.multiply = leaf == QCMDPC_VERTICAL ? qcmdpc_vertical : qcmdpc_horizontal;
        end.limit = 2 * base;
        end.unit = 2;
        words = QCMDPC_WORDS(r);
    }
    karatsuba(work, a, b, words, &end, work + 2 * words);
    qcmdpc_reduce(out, work, r);
    wipe_stack();
    return QCMDPC_OK;
}
