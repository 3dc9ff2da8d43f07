/* The SHA-384 of ParallelizedHash's slices, with a slice in each 64-bit lane: four at a time on
 * AVX2, and all eight on AVX-512. */
#include "lanes.h"

#define WAYS (LANES_BYTES / 8)

typedef uint64_t wide __attribute__((vector_size(LANES_BYTES)));

#define SHIFT(a, n) ((a) >> (n))

INLINED wide same(uint64_t value) {
    return (wide){0} + value;
}

INLINED uint64_t way_of(wide a, size_t way) {
    return a[way];
}

INLINED wide add(wide a, wide b) {
    return a + b;
}

/* Byte j of each lane becomes the byte of that lane whose number is byte j of `order`. VPSHUFB
 * numbers the bytes of two lanes together, so every second lane adds 8 to the numbers. */
INLINED wide reorder_bytes(wide a, uint64_t order) {
    const X86_TYPE numbers =
        X86(unpacklo_epi64)((X86_TYPE)same(order), (X86_TYPE)same(order + 0x0808080808080808));
    return (wide)X86(shuffle_epi8)((X86_TYPE)a, numbers);
}

INLINED __m128i load_pair(const uint8_t *in) {
    return _mm_loadu_si128((const __m128i *)in);
}

/* Two consecutive words from each of two slices, which are `stride` bytes apart. */
INLINED __m256i load_two_pairs(const uint8_t *in, size_t stride) {
    return _mm256_set_m128i(load_pair(in + stride), load_pair(in));
}

#if LANES_BYTES == 64
#define ROTATE(a, n) ((wide)_mm512_ror_epi64((__m512i)(a), n))
#define xor3(a, b, c) ((wide)TERNARY(a, b, c, PARITY))
#define choose(by, one, zero) ((wide)TERNARY(by, one, zero, CHOICE))
#define majority(a, b, c) ((wide)TERNARY(a, b, c, MAJORITY))

INLINED __m512i load_pairs(const uint8_t *in, size_t stride) {
    return _mm512_inserti64x4(_mm512_castsi256_si512(load_two_pairs(in, stride)),
                              load_two_pairs(in + 2 * stride, stride), 1);
}
#else
#define ROTATE(a, n)                                                                               \
    ((n) == 8 ? reorder_bytes(a, 0x0007060504030201) : (a) >> (n) | (a) << (64 - (n)))
#define xor3(a, b, c) ((a) ^ (b) ^ (c))
#define choose(by, one, zero) ((zero) ^ ((by) & ((one) ^ (zero))))
/* One round's a ^ b is the next round's b ^ c, so it is computed once. */
#define majority(a, b, c) ((b) ^ (((a) ^ (b)) & ((b) ^ (c))))
#define load_pairs load_two_pairs
#endif

INLINED void load_block(wide w[16], const uint8_t *in, size_t stride) {
    const uint64_t big_endian = 0x0001020304050607;

    UNROLLED for (int t = 0; t < 16; t += 2) {
        const X86_TYPE even_slices = load_pairs(in + 8 * t, 2 * stride);
        const X86_TYPE odd_slices = load_pairs(in + 8 * t + stride, 2 * stride);

        w[t] = reorder_bytes((wide)X86(unpacklo_epi64)(even_slices, odd_slices), big_endian);
        w[t + 1] = reorder_bytes((wide)X86(unpackhi_epi64)(even_slices, odd_slices), big_endian);
    }
}

#include "slices.inc"
