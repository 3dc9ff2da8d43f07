/* Loads and stores for the x86-64 kernels.
 *
 * Each backend's multiply.h adds its field arithmetic to these, all of it constant time:
 *
 *   prepare_eight(out, elements)   makes scalars from the low eight bytes of a 128-bit register
 *   cell_part(cell, p)             gives part p < CELL_PARTS of a cell
 *   load_multiplier(s)             gives a scalar as the vector that multiplies parts
 *   multiply(multiplier, part)     gives their product; products of the same part add by XOR
 *   add_products(cell, products)   adds a product of each part to a cell
 *   load_scaler(s)                 gives a scalar as the `scaler` that multiplies plain vectors
 *   scale(scaler, x)               gives the product of 32 packed bytes
 *   SUM_REGISTERS                  the registers that a loop over cells can spare for its sums */
#ifndef OV_X86_VECTORS_H
#define OV_X86_VECTORS_H

#include <immintrin.h>

#include "kernels.h"
#include "simd.h"

INLINE vector load(const void *at) {
    return _mm256_loadu_si256((const __m256i_u *)at);
}

INLINE void store(void *at, vector x) {
    _mm256_storeu_si256((__m256i_u *)at, x);
}

INLINE __m128i load_half(const void *at) {
    return _mm_loadu_si128((const __m128i_u *)at);
}

INLINE void store_half(void *at, __m128i x) {
    _mm_storeu_si128((__m128i_u *)at, x);
}

INLINE vector every_byte(uint32_t x) {
    return _mm256_set1_epi8((char)x);
}

/* The 32 nibbles of x, one to a byte. */
INLINE vector spread_nibbles(__m128i x) {
    const vector words = _mm256_cvtepu8_epi16(x);

    return (words | _mm256_slli_epi16(words, 4)) & every_byte(0xF);
}

/* Writes a cell's elements one to a byte, and zeros after them up to `room`. */
INLINE void unpack_cell(void *out, size_t room, const cell packed) {
    memset(out, 0, room);
    if (OV_Q == 256) {
        memcpy(out, packed, OV_CELL);
    } else {
        EACH(i, OV_CELL / 16) {
            store((uint8_t *)out + 32 * i, spread_nibbles(load_half(packed + 16 * i)));
        }
    }
}

_Static_assert(OV_Q == 256 || (OV_CELL == 32 && OV_V % 8 == 0), "in GF(16) a cell is one vector");

#endif
