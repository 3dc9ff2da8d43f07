/* BIKE's leaf and the reduction, for a core with no carry-less multiplier. */
#include "gf2x/leaf.h"
#include "inner.h"

const karatsuba_leaf qcmdpc_bike_leaf = {word_leaf, LEAF_WORDS, 1};

void qcmdpc_fold(uint32_t *out, const uint32_t *product, size_t r) {
    ring_reduce(out, product, r);
}
