/* The types of ../kernels.h for cores with a carry-less multiplier of 64-bit words. vector.h
 * defines a vector, and gf2x/clmul/limb.h a limb, which is a vector or half of one. */
#ifndef BIKE_WIDE_BACKEND_H
#define BIKE_WIDE_BACKEND_H

#include "gf2x/clmul/clmul.h"
#include "ring/walk.h"
#include "vector.h"

/* A product is the deepest kernel. */
#define BIKE_KERNEL_STACK (CLMUL_STACK + 512)

#define BIKE_HAS_MAKE_DISTINCT

/* The sizes of a polynomial and of a half. */
#define VECTORS BIKE_CEIL(BIKE_R, VECTOR_BITS)
#define LIMBS CLMUL_LIMBS(BIKE_R)
#define HALF_VECTORS BIKE_CEIL(BIKE_HALF_BITS, VECTOR_BITS)
#define HALF_LIMBS CLMUL_LIMBS(BIKE_HALF_BITS)

#define BITS_IN(vectors)                                                                           \
    union {                                                                                        \
        uint32_t w[2 * VECTOR_WORDS * (vectors)];                                                  \
        uint64_t d[VECTOR_WORDS * (vectors)];                                                      \
        limb l[VECTOR_WORDS / LIMB_WORDS * (vectors)];                                             \
        vector v[vectors];                                                                         \
    }

/* Products are dense, so a factor is an ordinary polynomial. */
typedef BITS_IN(VECTORS) poly, factor;
typedef BITS_IN(HALF_VECTORS) half;

typedef struct {
    BITS_IN(2 * VECTORS) product;
    limb scratch[CLMUL_SCRATCH_LIMBS(LIMBS)];
} product_work, error_work;

/* Counting is a walk (../ring/walk.h) whose unit is a word. A step moves by at most
 * REACH = 2^MOVE_BITS - 1 words. AVX2 has too few registers for MOVE_BITS = 4. counters.c explains
 * the window and the columns. */
#define MOVE_BITS (VECTOR_WORDS == 4 ? 3 : 4)
#define REACH ((1 << MOVE_BITS) - 1)
#define KEY_STEPS WALK_STEPS(BIKE_D, 64, REACH)
#define PLANES (BIKE_D < 128 ? 7 : 8)
#define SAVING_PLANES 4

typedef struct {
    walk_step steps[KEY_STEPS];
} checks;

typedef struct {
    struct {
        vector plane, saved;
    } low[SAVING_PLANES];
    vector high[PLANES - SAVING_PLANES];
} column;

typedef struct {
    BITS_IN(VECTORS + REACH + 1) window;
    column columns[VECTORS];
} counters;

/* A polynomial with room to go on for 128 bits past bit r. */
typedef BITS_IN(VECTORS + 1) long_poly;

/* `before` is kept zero, so that a vector may be read from a negative position of `whole`. */
typedef struct {
    vector before;
    long_poly whole, moved;
    product_work multiplying;
} half_work;

/* The vector whose lowest `bits` are set. */
INLINE vector low_bits(size_t bits) {
    vector mask = {0};

    UNROLLED for (size_t i = 0; i < VECTOR_WORDS; i++) {
        mask[i] = i < bits / 64 ? UINT64_MAX : i == bits / 64 ? (UINT64_C(1) << bits % 64) - 1 : 0;
    }
    return mask;
}

/* Clears the rest of the vector in which a string of this many bits ends. */
INLINE void trim(vector *v, size_t bits) {
    v[bits / VECTOR_BITS] &= low_bits(bits % VECTOR_BITS);
}

/* What word floor(r / 64) + i gains if the polynomial d is written a second time from bit r. */
INLINE uint64_t repeated_word(const uint64_t *d, size_t i) {
    return d[i] << BIKE_R % 64 | (i ? d[i - 1] >> (64 - BIKE_R % 64) : 0);
}

#endif
