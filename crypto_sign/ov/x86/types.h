/* What the backends avx2 and avx512 share of their backend.h. They define `scalar` and CELL_PARTS
 * first. A "part" is a vector that holds some of a cell, in the form that one instruction
 * multiplies. */
#ifndef OV_X86_TYPES_H
#define OV_X86_TYPES_H

#include "aes_stream.h"

#ifdef __OPTIMIZE__
#define OV_KERNEL_STACK 2048
#else
#define OV_KERNEL_STACK 32768 /* every inlined vector has a slot of its own */
#endif

#define OV_PUBLIC_TABLES 0
#define OV_STREAM_RUN OV_V
#define OV_ROWS_DOT
#define OV_KEEP_OIL

/* This is __m256i. Naming it so would make the scheme logic compile all of immintrin.h. */
typedef long long vector __attribute__((vector_size(32), may_alias));

typedef struct {
    scalar columns[OV_M][OV_V];
} oil;

typedef union {
    vector parts[OV_V][CELL_PARTS];
    struct {
        vector w, t[CELL_PARTS];
    } columns[OV_M];
} keygen_work;

#endif
