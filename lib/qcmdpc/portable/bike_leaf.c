/* BIKE's leaf for a core with no carry-less multiplier. */
#include "gf2x/leaf.h"
#include "inner.h"

const karatsuba_leaf qcmdpc_bike_leaf = {word_leaf, LEAF_WORDS, 1};
