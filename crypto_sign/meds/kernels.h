/* The contract between the streaming scheme logic and a backend (opt/, m4/, neon/, x86/). A kernel
 * is one of the functions below, and a backend is a set of them for one kind of core. sizes.h
 * defines the scheme's terms. To declassify a value is to mark it as public (common/ct.h).
 *
 * These hold for every kernel unless it says otherwise.
 * - Range: each element, in or out, is an fq, strictly between -q and q. A dot product has n <= 45
 *   terms and 45 q^2 < 2^30, so one reduction serves the whole sum.
 * - Secrecy: codes, shapes and counts are public; every other element is secret. Given PUBLIC, a
 *   kernel may branch on anything. Kernels declassify only what their comment names.
 * - Aliasing: none. Alignment: that of the types.
 * - Stack: at most MEDS_KERNEL_STACK bytes, which the logic wipes. Larger temporaries belong in the
 *   work areas, which it wipes too.
 *
 * backend.h defines the padding for matrix.h, MEDS_KERNEL_STACK, and:
 *   code          a k x mn generator matrix, in a layout that holds no pointer and that the number
 *                 MEDS_CODE_LAYOUT names; or, with MEDS_LAZY_CODES, only where to read one
 *   linear_work   scratch for eliminations and products
 *   map_work      scratch that holds up to MEDS_MAP_ROWS (3 or more) codewords */
#ifndef MEDS_KERNELS_H
#define MEDS_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#include "backend.h"

#define sample_block MEDS_NAME(sample_block)
#define pack_groups MEDS_NAME(pack_groups)
#define multiply MEDS_NAME(multiply)
#define is_invertible MEDS_NAME(is_invertible)
#define invert MEDS_NAME(invert)
#define solve MEDS_NAME(solve)
#define solve_isometry MEDS_NAME(solve_isometry)
#define code_store MEDS_NAME(code_store)
#define code_combine MEDS_NAME(code_combine)
#define map_prepare MEDS_NAME(map_prepare)
#define map_mix MEDS_NAME(map_mix)
#define map_apply MEDS_NAME(map_apply)

typedef enum { SECRET, PUBLIC } secrecy;

/* ---- Bytes ---- */

#define SAMPLE_BLOCK 68 /* two-byte candidates in a SHAKE256 block */

/* In place: keeps the low MEDS_BITS bits of each candidate, moves those below q to the front in
 * order, and returns their number. block is aligned to 8. Declassifies which were discarded. */
size_t sample_block(fq block[SAMPLE_BLOCK]);

/* The rare part of sample_block, which vector backends share. It takes candidates that are masked
 * already. A discarded candidate says nothing about those that are kept, so its place may be
 * public. */
static inline size_t discard_candidates(fq block[SAMPLE_BLOCK]) {
    size_t kept = 0;

    for (size_t i = 0; i < SAMPLE_BLOCK; i++) {
        const fq candidate = block[i];
        block[kept] = candidate;
        kept += (size_t)ct_reveal(ct_negative(candidate - MEDS_Q));
    }
    return kept;
}

#define PACK_GROUP 16 /* elements that pack into a whole number of bytes for both primes */
#define PACK_GROUP_BYTES (PACK_GROUP * MEDS_BITS / 8)

/* In place: replaces groups * PACK_GROUP elements by the groups * PACK_GROUP_BYTES bytes that pack
 * their canonical values. Nothing past the elements is touched. buffer is aligned to MEDS_ALIGN. */
void pack_groups(fq *buffer, size_t groups);

/* ---- Small matrices ---- */

/* c = a * b, where a is rows x size and b is size x size. 2 <= rows <= n; size is m or n. */
void multiply(matrix *c, const matrix *a, const matrix *b, size_t rows, size_t size,
              linear_work *work);

/* Whether the size x size matrix a, which is destroyed, is invertible. size is m or n, or m - 1 in
 * round 1. Declassifies the answer. */
int is_invertible(matrix *a, size_t size, secrecy mode, linear_work *work);

/* As is_invertible, for size m or n; if a is invertible, its inverse is in `inverse`. */
int invert(matrix *inverse, matrix *a, size_t size, secrecy mode, linear_work *work);

#if MEDS_VERSION == MEDS_2024
/* Finds the m x m matrix a, up to a non-zero scalar, whose rows satisfy a_i * c[1] = a_{i+1} * c[0]
 * for the m x n matrices c, which may be destroyed. b_inv is a * c[0] over the row a_{m-1} * c[1].
 * Returns 1 if an invertible such pair exists. If none does, it returns 0 or leaves b_inv singular.
 * Declassifies whether each of its eliminations had full rank. */
int solve(matrix *a, matrix *b_inv, matrix c[2], secrecy mode, linear_work *work);

#ifdef MEDS_HAS_SOLVE_ISOMETRY
/* A backend may offer this shortcut for solve followed by invert. b is a non-zero multiple of the
 * inverse of b_inv, and c is destroyed. Returns whether an invertible pair exists. Declassifies
 * what solve does, and the answer. */
int solve_isometry(matrix *a, matrix *b, matrix c[2], secrecy mode, linear_work *work);
#endif
#endif

/* ---- Codes ---- */

/* Sets codeword j to the mn canonical entries of `word`. A code is stored in the order
 * j = 0 .. k - 1, and is in systematic form. A lazy backend has its own code_load instead. */
void code_store(code *g, size_t j, const fq word[MEDS_MN]);

/* c[r] = the sum over j of weights[r][j] * P_j, for r = 0, 1 and the codewords P_j of g. */
void code_combine(matrix c[2], const matrix *weights, const code *g, linear_work *work);

/* ---- Map, a few rows at a time ---- */

/* Sets row j of the k x k matrix l to the first k entries of a * P_j * b. It may rearrange a and b
 * in any way that suits map_apply, and what it leaves there holds only for the code g. */
void map_prepare(matrix *l, matrix *a, matrix *b, const code *g, linear_work *work);

/* Keeps Q_i = the sum over j of weights[first + i][j] * P_j in `work`, for i < count.
 * 2 <= count <= MEDS_MAP_ROWS. */
void map_mix(map_work *work, const matrix *weights, size_t first, size_t count, const code *g);

#define MAP_SLACK (MEDS_M + 8)

/* Writes a * Q_i * b to out, row after row with no padding. a and b are as map_prepare left them.
 * It is called once for each i of the last map_mix, in rising order. out is aligned to 2 only. Its
 * first k entries may be left wrong, and the MAP_SLACK entries past its end may be overwritten. */
void map_apply(fq *out, map_work *work, size_t i, const matrix *a, const matrix *b);

#endif
