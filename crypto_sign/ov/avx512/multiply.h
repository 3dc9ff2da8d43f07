/* The arithmetic that x86/vectors.h lists, on GFNI. Our GF(256) is the field of GF2P8MULB. In
 * GF(16), multiplying by an element is a linear map of a byte's bits, which GF2P8AFFINEQB applies.
 *
 * A part is 32 bytes of a cell, as they are. The last part ends where the cell does, and may
 * overlap the one before. Cells have 32 to 96 bytes, so 64-byte parts would often be half empty. */
#ifndef OV_AVX512_MULTIPLY_H
#define OV_AVX512_MULTIPLY_H

#include "vectors.h"

#define SUM_REGISTERS (CELL_PARTS == 1 ? 8 : CELL_PARTS == 2 ? 16 : 18)

#if OV_Q == 256

INLINE void prepare_eight(scalar out[8], __m128i elements) {
    const vector words = _mm256_cvtepu8_epi32(elements);

    store(out, _mm256_mullo_epi32(words, every_byte(1)));
}

INLINE vector load_multiplier(const scalar *s) {
    return _mm256_set1_epi32((int)*s);
}

#define multiply _mm256_gf2p8mul_epi8

#else

/* The matrix of a public element a. Bit j of its byte 7 - i says whether bit j of the operand adds
 * to bit i of the product. For the low nibble that is bit i of a x^j, and the high nibble has the
 * same 4 x 4 block, four rows and four columns on. */
INLINE uint64_t matrix_of(uint32_t a) {
    uint64_t block = 0;

    EACH(j, 4) {
        EACH(i, 4) {
            block |= (uint64_t)(a >> i & 1) << (8 * (7 - i) + j);
        }
        a = times_x(a);
    }
    return block | block >> 8 * 4 << 4;
}

/* An element's matrix is the sum of those of its bits. */
INLINE void prepare_eight(scalar out[8], __m128i elements) {
    const __m512i words = _mm512_cvtepu8_epi64(elements);
    __m512i matrices = _mm512_setzero_si512();

    EACH(bit, 4) {
        matrices ^= -(words >> bit & 1) & _mm512_set1_epi64((long long)matrix_of(1u << bit));
    }
    _mm512_storeu_si512(out, matrices);
}

INLINE vector load_multiplier(const scalar *s) {
    return _mm256_set1_epi64x((long long)*s);
}

INLINE vector multiply(vector matrix, vector x) {
    __asm__("" : "+v"(matrix)); /* Clang 14 misplaces a matrix that the instruction itself loads */
    return _mm256_gf2p8affine_epi64_epi8(x, matrix, 0);
}

#endif

INLINE size_t part_offset(size_t p) {
    return p + 1 < CELL_PARTS ? 32 * p : OV_CELL - 32;
}

INLINE vector cell_part(const uint8_t *at, size_t p) {
    return load(at + part_offset(p));
}

/* Every part is read before any is written, since they may overlap. */
INLINE void add_products(uint8_t *at, const vector x[CELL_PARTS]) {
    vector sums[CELL_PARTS];

    EACH(p, CELL_PARTS) {
        sums[p] = cell_part(at, p) ^ x[p];
    }
    EACH(p, CELL_PARTS) {
        store(at + part_offset(p), sums[p]);
    }
}

typedef vector scaler;

#define load_scaler load_multiplier
#define scale multiply

#endif
