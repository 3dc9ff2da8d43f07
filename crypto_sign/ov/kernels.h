/* The contract between the streaming scheme logic and a backend (opt/ with m4/, neon/, or x86/ with
 * avx2/ or avx512/). A kernel is one of the functions below, and a backend is a set of them for one
 * kind of core. sizes.h defines a cell and the matrices.
 *
 * These hold for every kernel unless it says otherwise.
 * - Any byte string is a valid vector, so there are no ranges.
 * - Bytes need no alignment, and nothing is read or written beyond them.
 * - Secrecy: counts and indices are public, and every element is secret.
 * - Aliasing: none.
 * - Stack: at most OV_KERNEL_STACK bytes, which the logic wipes, as it does the work areas.
 *
 * backend.h defines OV_KERNEL_STACK, OV_BUCKETS, OV_BUCKET_BYTES, OV_PUBLIC_TABLES (see
 * scale_add_public), OV_STREAM_RUN (the most cells of the stream that verification makes at a time)
 * and these types:
 *   stream_key    an expanded AES key
 *   scalar        an element, prepared for multiplying cells
 *   oil           W, prepared for key generation
 *   solve_work, keygen_work    scratch
 *
 * It may also define these:
 *   OV_ROWS_DOT          it has the kernel rows_dot
 *   OV_ONE_BUCKET        it multiplies cells to verify (see `bucket`)
 *   OV_OWN_CANCEL        its buckets_cancel replaces that of logarithms.c
 *   OV_KEEP_OIL          signing from a short key may spend stack to derive W only once
 *   OV_STATE_ALIGNMENT   the alignment at which its buckets are fastest */
#ifndef OV_KERNELS_H
#define OV_KERNELS_H

#include "backend.h"
#include "stream.h"

#define scale_add OV_NAME(scale_add)
#define scale_add_public OV_NAME(scale_add_public)
#define prepare_scalars OV_NAME(prepare_scalars)
#define cells_dot OV_NAME(cells_dot)
#define rows_dot OV_NAME(rows_dot)
#define solve OV_NAME(solve)
#define prepare_oil OV_NAME(prepare_oil)
#define add_oil_product OV_NAME(add_oil_product)
#define fold_row OV_NAME(fold_row)
#define finish_fold OV_NAME(finish_fold)
#define prepare_variables OV_NAME(prepare_variables)
#define buckets_cancel OV_NAME(buckets_cancel)
#define add_to_buckets OV_NAME(add_to_buckets)

/* ---- Signing ---- */

/* out += s * x. `bytes` is at least 32. */
void scale_add(uint8_t *out, const uint8_t *x, size_t bytes, uint32_t s);

/* The same for a public x, whose bytes may index a table; s and `out` stay secret. A backend sets
 * OV_PUBLIC_TABLES to 1 if it has such a kernel, and that beats both scale_add and cells_dot. */
#if OV_PUBLIC_TABLES
void scale_add_public(uint8_t *out, const uint8_t *x, size_t bytes, uint32_t s);
#else
static inline void scale_add_public(uint8_t *out, const uint8_t *x, size_t bytes, uint32_t s) {
    scale_add(out, x, bytes, s);
}
#endif

/* Prepares the v elements of a packed vector. */
void prepare_scalars(scalar out[OV_V], const uint8_t packed[OV_BYTES(OV_V)]);

/* out += the sum over i < count of s[i] times the cell at cells + i * stride. 1 <= count <= v. */
void cells_dot(cell out, const scalar *s, const uint8_t *cells, size_t stride, size_t count);

/* out[j] += the sum over i < v of s[i] times cell j of row i, for v consecutive rows of m cells. */
#ifdef OV_ROWS_DOT
void rows_dot(cell out[OV_M], const scalar s[OV_V], const uint8_t *rows);
#endif

/* Finds z with the sum over j of z[j] * k[j] equal to r. Returns 0 if the cells k[j] are
 * dependent, and declassifies only that. Every later row may repair a zero pivot. In m4fstack, k
 * may lie at the start of `work`, and is then destroyed. */
int solve(cell z, const cell k[OV_M], const cell r, solve_work *work);

/* ---- Key generation ---- */

void prepare_oil(oil *out, const uint8_t w[OV_W_BYTES]);

/* t[j] += the sum over l < count of W[first + l][j] * cells[l], for each j < m. The cells are
 * public. 1 <= count <= v - first. */
void add_oil_product(cell t[OV_M], const oil *w, size_t first, const uint8_t *cells, size_t count,
                     keygen_work *work);

/* Adds W[i][a] * t[b] to cell (min(a, b), max(a, b)) of the triangle c, for all a and b below m.
 * Between rows, c is in a form of the backend's choice, in which zero bytes stand for zero. */
void fold_row(uint8_t c[OV_C_BYTES], const oil *w, size_t i, const cell t[OV_M], keygen_work *work);

/* Converts c from that form to the triangle itself. */
void finish_fold(uint8_t c[OV_C_BYTES]);

/* ---- Verification: nothing is secret ---- */

/* Bucket e is the sum of the cells whose monomial s[i] * s[j] equals g^e, for a generator g of the
 * field's multiplicative group (see logarithms.c). It is a cell, then padding that may hold
 * anything. Here e = log s[i] + log s[j] <= 2q - 4. A backend either has OV_BUCKETS = 2q - 3
 * buckets, or has q - 1 and reduces e mod q - 1. m4fstack has the buckets and variables of
 * m4stack/nibbles.h instead. With OV_ONE_BUCKET, each cell is multiplied by its monomial and added
 * to the only bucket. In every form, bucket BUCKET_OF_ONE is that of the monomial 1. */
typedef struct {
    uint8_t e[OV_BUCKET_BYTES];
} __attribute__((aligned(OV_BUCKET_BYTES % 16 ? 4 : 16))) bucket;

#ifdef OV_SMALL_STACK
#define VARIABLE_ZERO 0
typedef uint8_t variable;
#elif defined OV_ONE_BUCKET
#define BUCKET_OF_ONE 0
#define VARIABLE_ZERO 0
typedef scalar variable;
#else
#define BUCKET_OF_ONE 0

/* A variable s[i] is given as OV_BUCKET_BYTES * log s[i], so that the sum of two is the byte offset
 * of a bucket. Zero has no logarithm, and is given as VARIABLE_ZERO. A backend may end its buckets
 * with OV_WASTE_BUCKETS = q - 1 that count for nothing. Zero is then the offset of the first of
 * them, so that its cells need not be skipped. */
#ifdef OV_WASTE_BUCKETS
#define VARIABLE_ZERO (OV_BUCKET_BYTES * (OV_BUCKETS - OV_WASTE_BUCKETS))
#else
#define OV_WASTE_BUCKETS 0
#define VARIABLE_ZERO (-1)
#endif
typedef int16_t variable;
#endif

/* Prepares the n elements of a packed vector, and puts VARIABLE_ZERO after them. */
void prepare_variables(variable out[OV_N + 1], const uint8_t *s);

/* Whether the sum of the buckets, each times its monomial, is the zero cell. */
int buckets_cancel(const bucket buckets[OV_BUCKETS]);

/* For each l < count, adds cell l to the bucket of the product of the variables `row` and
 * columns[l], or skips it if columns[l] is zero. count >= 1, and `row` is not zero. columns[count]
 * may be read. */
void add_to_buckets(bucket buckets[OV_BUCKETS], variable row, const variable *columns,
                    const uint8_t *cells, size_t count);

#endif
