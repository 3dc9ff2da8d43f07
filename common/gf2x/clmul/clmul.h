/* Dense products in GF(2)[x], of any size, for cores with a carry-less multiplier of 64-bit words.
 * Coefficient j is bit j mod 8 of byte j / 8, as in ../karatsuba.h, which also explains
 * gf2x_params.h. limb.h defines a limb. Sizes are public, and coefficients secret. */
#ifndef GF2X_CLMUL_H
#define GF2X_CLMUL_H

#include "gf2x_params.h"
#include "limb.h"

#define clmul_multiply GF2X_NAME(clmul_multiply)
#define clmul_reduce GF2X_NAME(clmul_reduce)

/* The number of limbs that hold this many coefficients. */
#define CLMUL_LIMBS(bits) (((bits) + 8 * LIMB_BYTES - 1) / (8 * LIMB_BYTES))

/* Level k of the recursion keeps a product of 2 ceil(n / 2^k) limbs. So L levels take less than
 * 2n + 2L limbs. This allows for L = 16. */
#define CLMUL_SCRATCH_LIMBS(n) (2 * (n) + 32)

/* A bound in bytes on the stack that a product leaves secrets in: the spills of a leaf, and 128
 * bytes for each level. Without optimisation, every inlined limb has a slot of its own. */
#ifdef __OPTIMIZE__
#define CLMUL_STACK (96 * LIMB_BYTES + 16 * 128)
#else
#define CLMUL_STACK (1024 * LIMB_BYTES)
#endif

/* Writes the 2n limbs of a * b, for n >= 1. Only a and b may overlap. The scratch is left holding
 * secrets. */
void clmul_multiply(limb *product, const limb *a, const limb *b, size_t n, limb *scratch);

/* Writes the CLMUL_LIMBS(r) limbs of the product mod x^r + 1, with the bits from r upward zero.
 * The product has twice as many limbs, and a degree below 2r. r is odd. `out` may be `product`. */
void clmul_reduce(limb *out, const limb *product, size_t r);

#endif
