/* The inner loops of the word kernels, in C (primitives.c) or Cortex-M4 assembly (../m4/).
 *
 * A product of elements is made of the products of their bits. With a scalar in every place of a
 * word, rotating that word by d pairs bit j of each element with bit (j + d) mod OV_BITS of the
 * scalar. So an AND and an XOR handle a whole diagonal of bit products, with no mask to compute.
 * Sorting the diagonals out costs more, but is done once for many products. All is secret. */
#ifndef OV_OPT_PRIMITIVES_H
#define OV_OPT_PRIMITIVES_H

#include "layout.h"

#define gather_diagonals OV_NAME(gather_diagonals)
#define scatter_diagonals OV_NAME(scatter_diagonals)

#ifndef __ASSEMBLER__
#include "kernels.h"

#define add_multiples OV_NAME(add_multiples)

typedef uint32_t diagonals[OV_BITS];

/* out[w][d] = the sum over i < count of (word w of cell i) & (s[i] rotated right by d). */
void gather_diagonals(diagonals out[CELL_WORDS], const scalar *s, const uint8_t *cells,
                      size_t stride, size_t count);

/* For each of `count` >= 1 destinations, and w < words: adds the sum over d of
 * x[w][d] & (its factor rotated right by d) to word w at out + its offset. */
void scatter_diagonals(uint8_t *out, const destination *to, size_t count, const diagonals *x,
                       size_t words);

/* Built on that: adds its factor times the `words` <= CELL_WORDS + 1 words at x to each
 * destination.
 */
void add_multiples(uint8_t *out, const destination *to, size_t count, const uint8_t *x,
                   size_t words);

#endif
#endif
