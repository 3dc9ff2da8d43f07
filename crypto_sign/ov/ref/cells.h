/* Plain arithmetic on cells, and where the reference reads those of A and B. */
#ifndef OV_REF_CELLS_H
#define OV_REF_CELLS_H

#include "table_stream.h"

#include "stream.h"

#define multiply OV_NAME(multiply)
#define add_scaled OV_NAME(add_scaled)
#define cell_of_a OV_NAME(cell_of_a)
#define cell_of_b OV_NAME(cell_of_b)
#define solve OV_NAME(solve)

uint8_t multiply(uint8_t a, uint8_t b);

/* out += s * x, for packed vectors of this many bytes. */
void add_scaled(uint8_t *out, const uint8_t *x, size_t bytes, uint8_t s);

/* A || B lie in `stored` or, if that is NULL, are the stream of `key`. */
typedef struct {
    const uint8_t *stored;
    stream_key key;
} public_matrices;

void cell_of_a(cell out, const public_matrices *p, size_t i, size_t j);
void cell_of_b(cell out, const public_matrices *p, size_t i, size_t j);

/* The z with the sum of z[j] * k[j] equal to r. Returns 0 if the k[j] are dependent. */
int solve(cell z, const cell k[OV_M], const cell r);

#endif
