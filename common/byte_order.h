/* Words in a stated byte order, at any alignment. Every supported core is little-endian. */
#ifndef BYTE_ORDER_H
#define BYTE_ORDER_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the common code needs a little-endian core"
#endif

static inline uint32_t load_le32(const uint8_t *in) {
    uint32_t word;
    memcpy(&word, in, sizeof word);
    return word;
}

static inline void store_le32(uint8_t *out, uint32_t word) {
    memcpy(out, &word, sizeof word);
}

static inline uint32_t load_be32(const uint8_t *in) {
    return __builtin_bswap32(load_le32(in));
}

static inline void store_be32(uint8_t *out, uint32_t word) {
    store_le32(out, __builtin_bswap32(word));
}

static inline uint64_t load_be64(const uint8_t *in) {
    return (uint64_t)load_be32(in) << 32 | load_be32(in + 4);
}

static inline void store_be64(uint8_t *out, uint64_t word) {
    store_be32(out, (uint32_t)(word >> 32));
    store_be32(out + 4, (uint32_t)word);
}

static inline uint32_t rotate_right32(uint32_t word, unsigned int count) {
    return word >> (count & 31) | word << (-count & 31);
}

#endif
