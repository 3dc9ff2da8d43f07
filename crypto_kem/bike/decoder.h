/* The Black-Gray-Flip decoder, a pass at a time. The caller wipes it. */
#ifndef BIKE_DECODER_H
#define BIKE_DECODER_H

#include "kernels.h"

#define decoder_start BIKE_NAME(decoder_start)
#define decoder_flip BIKE_NAME(decoder_flip)
#define decoder_update BIKE_NAME(decoder_update)

/* The first iteration's main pass is followed by two more. */
enum { BLACK_PASS = 1, GRAY_PASS = 2 };
#define BIKE_PASSES (BIKE_ITERATIONS + 2)

typedef struct {
    const uint8_t *ct;
    factor factors[2];
    checks checks[2];
    poly e[2], gray[2], syndrome;
    union {
        uint32_t list[BIKE_D];
        counters counters;
        struct {
            poly operand;
            product_work multiplying;
        };
    };
} decoder;

/* Sets e to zero, with its syndrome. The ciphertext is read again by each update. */
void decoder_start(decoder *d, const uint8_t *ct, const uint8_t *sk);

/* Makes the flips of a pass, and returns its threshold. */
uint32_t decoder_flip(decoder *d, unsigned pass);

/* Brings the syndrome up to date with e. */
void decoder_update(decoder *d);

#endif
