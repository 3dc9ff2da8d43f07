/* Numbers of d bits, called fields, in strings of little-endian words (algorithms 5 and 6). Loops
 * over them are unrolled, so that every place is a constant and the words stay in registers. */
#ifndef MLKEM_FIELDS_H
#define MLKEM_FIELDS_H

#include "byte_order.h"
#include "pairs.h"

/* Field i of d < 32 bits. Fields are read in order from 0, and `word` carries what is left over. */
PAIR_INLINE uint32_t read_field(const uint8_t *bytes, uint32_t *word, unsigned i, unsigned d) {
    const unsigned index = i * d / 32, shift = i * d % 32;

    if (shift == 0) {
        *word = load_le32(bytes + 4 * index);
    }
    uint32_t field = *word >> shift;
    if (shift + d > 32) {
        *word = load_le32(bytes + 4 * index + 4);
        field |= *word << (32 - shift);
    }
    return field & ((1u << d) - 1);
}

/* Makes the compiler finish a value here. GCC would otherwise merge the masks of many fields and
 * keep them all waiting, which overflows the registers of a Cortex-M. */
PAIR_INLINE uint32_t settled(uint32_t x) {
#ifdef HAS_DSP
    __asm__ volatile("" : "+r"(x));
#endif
    return x;
}

/* Writes field i in the same way. A word is stored once it is full. */
PAIR_INLINE void write_field(uint8_t *bytes, uint32_t *word, unsigned i, unsigned d,
                             uint32_t field) {
    const unsigned index = i * d / 32, shift = i * d % 32;

    field = settled(field);
    *word = settled(shift == 0 ? field : *word | field << shift);
    if (shift + d >= 32) {
        store_le32(bytes + 4 * index, *word);
        *word = field >> (32 - shift);
    }
}

/* ByteDecode_12 of 8 coefficients, from 12 bytes, without its reduction. */
PAIR_INLINE void decode_eight(pair_word pairs[4], const uint8_t *bytes) {
    const uint32_t a = load_le32(bytes), b = load_le32(bytes + 4), c = load_le32(bytes + 8);
    const uint32_t packed[4] = {a, a >> 24 | b << 8, b >> 16 | c << 16, c >> 8};

#pragma GCC unroll 4
    for (unsigned i = 0; i < 4; i++) {
        pairs[i] = spread_12(packed[i], packed[i]) & BOTH(0xfff);
    }
}

#endif
