/* What follows from a set's params.h: sizes, byte layouts and symbol names. Safe in assembly.
 *
 * The ring is GF(2)[x] / (x^r + 1). The secret polynomials h0 and h1 have d ones each, and an error
 * (e0, e1) has t in all. */
#ifndef BIKE_SIZES_H
#define BIKE_SIZES_H

#include "params.h"

#define BIKE_JOIN_(prefix, name) prefix##_##name
#define BIKE_JOIN(prefix, name) BIKE_JOIN_(prefix, name)
/* Every global symbol carries the set's name, so that several sets link into one image. */
#define BIKE_NAME(name) BIKE_JOIN(BIKE_SET, name)

#define BIKE_CEIL(a, b) (((a) + (b) - 1) / (b))

/* A polynomial. Coefficient j is bit j mod 8 of byte j / 8. */
#define BIKE_BYTES BIKE_CEIL(BIKE_R, 8)
#define BIKE_WORDS BIKE_CEIL(BIKE_R, 32)

/* Coefficients 0 to (r - 1) / 2, which are all that a polynomial with a(x) = a(1 / x) needs. */
#define BIKE_HALF_BITS ((BIKE_R + 1) / 2)
#define BIKE_HALF_WORDS BIKE_CEIL(BIKE_HALF_BITS, 32)

#define BIKE_SEED_BYTES 32 /* also of the message, of sigma and of the shared secret */
#define BIKE_RANDOM_BYTES 64

/* Secret key: the positions of h0 and of h1 in 32 bits each, h0, h1, the public key, sigma. */
#define BIKE_SK_LIST(block) (4 * BIKE_D * (block))
#define BIKE_SK_H(block) (8 * BIKE_D + BIKE_BYTES * (block))
#define BIKE_SK_PK BIKE_SK_H(2)
#define BIKE_SK_SIGMA (BIKE_SK_PK + BIKE_BYTES)
#define BIKE_SK_BYTES (BIKE_SK_SIGMA + BIKE_SEED_BYTES)

/* Ciphertext: c0, then the masked message c1. */
#define BIKE_CT_BYTES (BIKE_BYTES + BIKE_SEED_BYTES)

#define BIKE_ITERATIONS 5
#define BIKE_GRAY_MARGIN 3
#define BIKE_LEAST_THRESHOLD ((BIKE_D + 1) / 2)

#endif
