/* Several Keccak-f[1600] states side by side, for code that is built with an extension. A "way" is
 * one of the states, and KECCAK_WAYS is defined only where they exist.
 *
 * Timing depends on lengths and addresses only. Buffers may have any alignment. States may be
 * copied, and hold secrets until their owner wipes them. */
#ifndef KECCAK_WAYS_H
#define KECCAK_WAYS_H

#include <stddef.h>
#include <stdint.h>

#include "keccakf1600.h"

#if defined(PQC_EXTENSION_avx512)
#define KECCAK_WAYS 8
#elif defined(PQC_EXTENSION_avx2)
#define KECCAK_WAYS 4
#elif defined(PQC_EXTENSION_neonsha3)
#define KECCAK_WAYS 2
#endif

#ifdef KECCAK_WAYS

/* lane[i][way] is bytes 8 i to 8 i + 7 of that way's state, as a little-endian word. So lane[i] is
 * one aligned vector, which callers may read and write. All zeros is the empty state. */
typedef struct {
    uint64_t lane[KECCAKF1600_LANES][KECCAK_WAYS];
} __attribute__((aligned(8 * KECCAK_WAYS))) keccak_ways;

void keccak_ways_permute(keccak_ways *states);

/* Permutes ways 0 and 1, and may or may not permute the others. This can be faster. */
void keccak_ways_permute_pair(keccak_ways *states);

/* Byte access to one way, as in keccakf1600.h: offset + length is at most 200. */
void keccak_way_xor(keccak_ways *states, size_t way, const uint8_t *in, size_t offset,
                    size_t length);
void keccak_way_extract(const keccak_ways *states, size_t way, uint8_t *out, size_t offset,
                        size_t length);

/* SHAKE (FIPS 202) of KECCAK_WAYS messages of one length. Call init, absorb any number of times,
 * finalize, and squeeze any number of times. A way's bytes are at in + way * stride, or at
 * out + way * stride. With a stride of 0, all ways absorb the same bytes. */
typedef struct {
    keccak_ways states;
    size_t rate;     /* the bytes in a block */
    size_t position; /* those of the current block that have been absorbed or squeezed */
} shake_ways;

/* The rate is SHAKE128_RATE or SHAKE256_RATE, from fips202.h. */
void shake_ways_init(shake_ways *sponges, size_t rate);
void shake_ways_absorb(shake_ways *sponges, const uint8_t *in, size_t stride, size_t bytes);
void shake_ways_finalize(shake_ways *sponges);
void shake_ways_squeeze(uint8_t *out, size_t stride, size_t bytes, shake_ways *sponges);

#endif
#endif
