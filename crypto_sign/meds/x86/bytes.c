/* Between bytes and elements: sampling and packing. A group to pack fills 256 bits, so both
 * extensions use vectors of that size. */
#include "kernels.h"
#include "vector.h"

#define ELEMENT_MASK ((1 << MEDS_BITS) - 1)

size_t sample_block(fq block[SAMPLE_BLOCK]) {
    enum { STEP = sizeof(__m256i) / sizeof(fq), WHOLE = SAMPLE_BLOCK / STEP * STEP };
    _Static_assert(SAMPLE_BLOCK - WHOLE == 4, "whole vectors, then 64 bits");
    const __m256i mask = _mm256_set1_epi16(ELEMENT_MASK);
    const __m128i last = _mm_loadl_epi64((void *)(block + WHOLE)) & _mm256_castsi256_si128(mask);
    __m256i largest = _mm256_set_m128i(last, last);

    _mm_storel_epi64((void *)(block + WHOLE), last);
    UNROLLED for (size_t at = 0; at < WHOLE; at += STEP) {
        const __m256i candidates = _mm256_loadu_si256((void *)(block + at)) & mask;
        _mm256_storeu_si256((void *)(block + at), candidates);
        largest = _mm256_max_epi16(largest, candidates);
    }
    const __m256i too_large = _mm256_cmpgt_epi16(largest, _mm256_set1_epi16(MEDS_Q - 1));
    /* A discarded candidate says nothing about those that are kept. Most blocks lose none. */
    if (!ct_reveal((uint32_t)_mm256_movemask_epi8(too_large))) {
        return SAMPLE_BLOCK;
    }
    return discard_candidates(block);
}

#define NONE -1 /* an index for which a shuffle gives zero */

static inline __m256i shuffle_halves(__m256i bytes, __m128i order) {
    return _mm256_shuffle_epi8(bytes, _mm256_set_m128i(order, order));
}

/* Packs the eight elements in each half of a vector into the first MEDS_BITS bytes of that half. */
static inline __m256i pack_halves(__m256i x) {
    /* Read as unsigned, a negative element is larger than itself plus q. */
    const __m256i canonical = _mm256_min_epu16(x, _mm256_add_epi16(x, _mm256_set1_epi16(MEDS_Q)));
    const __m256i pairs =
        _mm256_madd_epi16(canonical, _mm256_set1_epi32(1 | 1 << (16 + MEDS_BITS)));
#if MEDS_BITS == 12
    return shuffle_halves(
        pairs, _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, NONE, NONE, NONE, NONE));
#else
    /* Two pairs meet at bit 32 of a 64-bit word, and then move down together. The second word's 44
     * bits stop at bit 4, since they start in the middle of byte 5. */
    const __m256i met = _mm256_sllv_epi32(pairs, _mm256_set1_epi64x(10));
    const __m256i quads = _mm256_srlv_epi64(met, _mm256_setr_epi64x(10, 6, 10, 6));
    const __m256i first = quads & _mm256_setr_epi64x(-1, 0, -1, 0);
    return first | shuffle_halves(quads, _mm_setr_epi8(NONE, NONE, NONE, NONE, NONE, 8, 9, 10, 11,
                                                       12, 13, NONE, NONE, NONE, NONE, NONE));
#endif
}

/* The second store ends MEDS_BITS + 16 bytes on, within the 32 bytes that have been read. */
void pack_groups(fq *buffer, size_t groups) {
    uint8_t *out = (uint8_t *)buffer;

    for (; groups > 0; groups--, buffer += PACK_GROUP, out += PACK_GROUP_BYTES) {
        const __m256i packed = pack_halves(_mm256_loadu_si256((void *)buffer));
        _mm_storeu_si128((void *)out, _mm256_castsi256_si128(packed));
        _mm_storeu_si128((void *)(out + MEDS_BITS), _mm256_extracti128_si256(packed, 1));
    }
}
