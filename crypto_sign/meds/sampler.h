/* Field elements from a SHAKE256 stream, a block at a time. */
#ifndef MEDS_SAMPLER_H
#define MEDS_SAMPLER_H

#include "fips202.h"
#include "kernels.h"

#define sampler_init MEDS_NAME(sampler_init)
#define sampler_read MEDS_NAME(sampler_read)
#define sampler_read_matrix MEDS_NAME(sampler_read_matrix)
#define sampler_read_invertible MEDS_NAME(sampler_read_invertible)

typedef struct {
    shake256ctx sponge;
    fq block[SAMPLE_BLOCK];
    size_t next, end; /* the unread part of the block */
} sampler;

void sampler_init(sampler *s, const uint8_t seed[MEDS_KEY_SEED_BYTES]);
void sampler_read(sampler *s, fq *out, size_t count);
void sampler_read_matrix(sampler *s, matrix *out, size_t rows, size_t columns);

/* Reads m x m matrices until one is invertible. `copy` is scratch. */
void sampler_read_invertible(sampler *s, matrix *out, secrecy mode, matrix *copy,
                             linear_work *work);

#endif
