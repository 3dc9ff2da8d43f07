/* The contract between the scheme logic and a backend (opt/ with m4/, neon/ or wide/). A kernel
 * is one of the functions below, and a backend supplies all but the optional one. sizes.h defines
 * the letters, and the words list, weight, symmetric and half.
 *
 * These hold for every kernel unless it says otherwise.
 * - Secrecy: counts are public. Coefficients, positions, counters and thresholds are secret, and
 *   nothing is declassified.
 * - Ranges: the bits of a `poly` from r upward, and of a `half` from BIKE_HALF_BITS upward, are
 *   zero on the way in and out. A key's list holds d distinct positions below r. Any other list
 *   gives unspecified values, in the same time and within the same memory.
 * - Aliasing: none.
 * - Stack: at most BIKE_KERNEL_STACK bytes, which the logic wipes, as it does the work areas.
 *   A backend may give the kernels of inversion more, as BIKE_INVERSION_STACK.
 *
 * backend.h defines BIKE_KERNEL_STACK and these types:
 *   poly, half    structs of `uint32_t w[]`, with at least BIKE_WORDS and BIKE_HALF_WORDS words
 *   factor        a key's polynomial, prepared for products
 *   checks        the same, prepared for counting unsatisfied parity checks
 *   counters      r counters, and the scratch that counting needs
 *   product_work, error_work, half_work    scratch */
#ifndef BIKE_KERNELS_H
#define BIKE_KERNELS_H

#include "backend.h"

#ifndef BIKE_INVERSION_STACK
#define BIKE_INVERSION_STACK BIKE_KERNEL_STACK
#endif

#define set_positions BIKE_NAME(set_positions)
#define make_distinct BIKE_NAME(make_distinct)
#define weight BIKE_NAME(weight)
#define prepare_factor BIKE_NAME(prepare_factor)
#define add_product BIKE_NAME(add_product)
#define add_error_product BIKE_NAME(add_error_product)
#define prepare_checks BIKE_NAME(prepare_checks)
#define count_checks BIKE_NAME(count_checks)
#define flip BIKE_NAME(flip)
#define half_multiply BIKE_NAME(half_multiply)
#define half_permute BIKE_NAME(half_permute)

/* ---- Sparse polynomials ---- */

/* Optional: a backend that has it defines BIKE_HAS_MAKE_DISTINCT. From the last entry to the first,
 * entry i becomes i if a later entry now has its value. The `count` <= t entries are below 2r. */
void make_distinct(uint32_t *list, size_t count);

/* out = the sum of x^(p - first) over those entries p with first <= p < first + r. The `count` <= t
 * entries are distinct and below 2r. `first` is 0 or r, and public. */
void set_positions(poly *out, const uint32_t *list, size_t count, uint32_t first);

void prepare_factor(factor *out, const uint32_t list[BIKE_D]);

/* out += a * h. */
void add_product(poly *out, const poly *a, const factor *h, product_work *work);

/* out += a * e1. The error comes both as its t positions below 2r and as the polynomial e1, so that
 * a backend can take the cheaper. */
void add_error_product(poly *out, const poly *a, const uint32_t list[BIKE_T], const poly *e1,
                       error_work *work);

/* ---- Decoding ---- */

uint32_t weight(const poly *a);

void prepare_checks(checks *out, const uint32_t list[BIKE_D]);

/* Counter j = the sum of s[(j + q) mod r] over the list's entries q. */
void count_checks(counters *out, const poly *s, const checks *h);

/* Flips each coefficient of e that is set in `among` and whose counter is at least the threshold.
 * 1 <= threshold < 2^ceil(log2(d + 1)). `among` may be e, or NULL for every position. */
void flip(poly *e, const poly *among, const counters *c, uint32_t threshold);

/* ---- Inversion: a `half` stands for the polynomial with a[r - j] = a[j] ---- */

/* out = a * b. `out` may be either operand. */
void half_multiply(half *out, const half *a, const half *b, half_work *work);

/* out[j] = a[j * step mod r]. 0 < step < r, and it is public. */
void half_permute(half *out, const half *a, uint32_t step, half_work *work);

#endif
