/* The contract between the streaming scheme logic and a backend (opt/ with m4/, or neon/).
 *
 * These hold for every kernel unless it says otherwise.
 * - Any byte string is a valid vector, so there are no ranges.
 * - Bytes need no alignment, and nothing is read or written beyond them.
 * - Secrecy: counts and indices are public, and every element is secret.
 * - Aliasing: none.
 * - Stack: at most OV_KERNEL_STACK bytes, which the logic wipes, as it does the work areas.
 *
 * backend.h defines OV_KERNEL_STACK, OV_BUCKETS, OV_BUCKET_BYTES and these types:
 *   stream_key    an expanded AES key
 *   scalar        an element, prepared for multiplying cells
 *   oil           W, prepared for key generation
 *   solve_work, keygen_work    scratch */
#ifndef OV_KERNELS_H
#define OV_KERNELS_H

#include "backend.h"
#include "stream.h"

#define scale_add OV_NAME(scale_add)
#define prepare_scalars OV_NAME(prepare_scalars)
#define cells_dot OV_NAME(cells_dot)
#define solve OV_NAME(solve)
#define prepare_oil OV_NAME(prepare_oil)
#define add_oil_product OV_NAME(add_oil_product)
#define fold_row OV_NAME(fold_row)
#define add_to_buckets OV_NAME(add_to_buckets)

/* ---- Signing ---- */

/* out += s * x. `bytes` is a multiple of 4, and at least 32. */
void scale_add(uint8_t *out, const uint8_t *x, size_t bytes, uint32_t s);

/* Prepares the v elements of a packed vector. */
void prepare_scalars(scalar out[OV_V], const uint8_t packed[OV_BYTES(OV_V)]);

/* out += the sum over i < count of s[i] times the cell at cells + i * stride. 1 <= count <= v. */
void cells_dot(cell out, const scalar *s, const uint8_t *cells, size_t stride, size_t count);

/* Finds z with the sum over j of z[j] * k[j] equal to r. Returns 0 if the cells k[j] are
 * dependent, and declassifies only that. Every later row may repair a zero pivot. */
int solve(cell z, const cell k[OV_M], const cell r, solve_work *work);

/* ---- Key generation ---- */

void prepare_oil(oil *out, const uint8_t w[OV_W_BYTES]);

/* t[j] += the sum over l < count of W[first + l][j] * cells[l], for each j < m. The cells are
 * public. 1 <= count <= v - first. */
void add_oil_product(cell t[OV_M], const oil *w, size_t first, const uint8_t *cells, size_t count,
                     keygen_work *work);

/* Adds W[i][a] * t[b] to cell (min(a, b), max(a, b)) of the triangle c, for all a and b below m. */
void fold_row(uint8_t c[OV_C_BYTES], const oil *w, size_t i, const cell t[OV_M], keygen_work *work);

/* ---- Verification: nothing is secret ---- */

/* Bucket e gathers the cells whose monomial is g^e, for a generator g of the field. A bucket is a
 * cell, then padding that may hold anything. OV_BUCKETS is q - 1, where sums of logarithms wrap,
 * or 2q - 3, where they need not. */
typedef struct {
    uint8_t e[OV_BUCKET_BYTES];
} __attribute__((aligned(OV_BUCKET_BYTES % 16 ? 4 : 16))) bucket;

/* A variable is given as OV_BUCKET_BYTES times its logarithm, or as this if it is zero. */
#define VARIABLE_ZERO (-1)
typedef int16_t variable;

/* Adds each of `count` >= 1 cells to the bucket of row * columns[l], unless that is zero. The row
 * is not zero. columns[count] may be read. */
void add_to_buckets(bucket buckets[OV_BUCKETS], variable row, const variable *columns,
                    const uint8_t *cells, size_t count);

#endif
