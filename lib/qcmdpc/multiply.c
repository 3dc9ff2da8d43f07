/* Products mod x^r + 1, on the Karatsuba and reduction of common/gf2x/. */
#include "ct.h"
#include "inner.h"

_Static_assert(QCMDPC_MULTIPLY_WORK_WORDS(64) == 2 * 2 + KARATSUBA_SCRATCH_WORDS(2, 2),
               "the work area is the double-length product and Karatsuba's scratch");

/* The depth allows for the recursion and for the largest leaf. */
CT_DEFINE_STACK_WIPE(wipe_stack, 512 * sizeof(void *))

static int is_ring_length(size_t r) {
    return is_block_length(r) && r % 2 == 1;
}

qcmdpc_status qcmdpc_reduce(uint32_t *out, const uint32_t *product, size_t r) {
    if (!is_ring_length(r)) {
        return QCMDPC_BAD_PARAMETER;
    }
    qcmdpc_fold(out, product, r);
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
