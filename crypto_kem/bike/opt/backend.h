/* The types of the kernels on 32-bit words, which `opt` and `m4f` share. */
#ifndef BIKE_OPT_BACKEND_H
#define BIKE_OPT_BACKEND_H

#include "layout.h"
#include "leaf.h"
#include "ring/walk.h"

/* The leaf, and seven levels of Karatsuba above it. */
#define BIKE_KERNEL_STACK (LEAF_STACK + 7 * 16 * sizeof(void *))

#define KEY_STEPS WALK_STEPS(BIKE_D, 32, REACH)
#define ERROR_STEPS WALK_STEPS(BIKE_T, 32, REACH)

typedef struct {
    uint32_t w[POLY_WORDS];
} poly;

typedef struct {
    uint32_t w[BIKE_HALF_WORDS];
} half;

typedef struct {
    walk_step steps[KEY_STEPS];
} factor, checks;

typedef struct {
    uint32_t w[WINDOW_WORDS];
} window, product_work;

typedef struct {
    uint32_t w[COLUMN_WORDS];
} column;

typedef struct {
    window window;
    column columns[POLY_WORDS];
} counters;

typedef struct {
    walk_step steps[ERROR_STEPS];
    union {
        uint32_t stops[BIKE_T];
        window window;
    };
} error_work;

typedef union {
    struct {
        half operand;
        uint32_t product[2 * BIKE_HALF_WORDS];
        uint32_t scratch[KARATSUBA_SCRATCH_WORDS(BIKE_HALF_WORDS, 1)];
    };
    uint32_t whole[BIKE_WORDS];
} half_work;

#endif
