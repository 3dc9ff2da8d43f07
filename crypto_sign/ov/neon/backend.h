/* The types of the NEON kernels. */
#ifndef OV_NEON_BACKEND_H
#define OV_NEON_BACKEND_H

#include <arm_neon.h>

#include "aes-publicinputs.h"
#include "field.h"

#ifdef __OPTIMIZE__
#define OV_KERNEL_STACK 1024
#else
#define OV_KERNEL_STACK 8192 /* every inlined vector has a slot of its own */
#endif

#define OV_PUBLIC_TABLES 0
#define OV_STREAM_RUN OV_V

#define CELL_VECTORS ((OV_CELL + 15) / 16)
#define COLUMN_VECTORS ((OV_M + 15) / 16) /* of a cell with one element to a byte */

#define OV_BUCKET_BYTES (16 * CELL_VECTORS)
#if OV_Q == 16
#define OV_BUCKETS (2 * OV_Q - 3)
#else
#define OV_BUCKETS (OV_Q - 1)
#endif

#ifdef OV_AES_INSTRUCTIONS
#include "aes_stream.h"
#define OV_KEEP_OIL
#else
/* Eight AES states, bit-sliced: vector j, "slice" j, holds bit j of every byte of all eight blocks.
 * Bit b of each of its bytes belongs to block b. */
typedef uint8x16_t slices[8];

typedef struct {
    slices early[256 / 8];            /* blocks 0 to 255 after two rounds */
    slices middle[OV_AES_ROUNDS - 3]; /* the keys of rounds 3 and up, but for the last */
    uint8x16_t last;                  /* the last round's key */
    uint8x16_t origin;                /* block 0 after two rounds */
    aes128ctx_publicinputs plain;
} stream_key;
#endif

/* The element in every byte. */
typedef uint8x16_t scalar;

/* An element's products with every low nibble of a byte, and with every high one. */
typedef struct {
    uint8x16_t low, high;
} multiples;

/* The low and the high nibble of each byte of a vector, as indices into `multiples`. */
typedef struct {
    uint8x16_t low, high;
} nibbles;

typedef struct {
    uint8_t rows[OV_V][OV_M];
} oil;

typedef struct {
    uint8x16_t columns[OV_M + 1][COLUMN_VECTORS]; /* the last is the right side */
    uint8x16_t inverses[OV_Q / 16];
    uint8_t pivot_rows[OV_M];
} solve_work;

typedef struct {
    struct {
        multiples w;
        nibbles t[CELL_VECTORS];
    } columns[OV_M];
} keygen_work;

#endif
