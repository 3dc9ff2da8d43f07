/* What the kernels of every core with vector registers share. */
#ifndef OV_SIMD_H
#define OV_SIMD_H

#include "field.h"

#define INLINE static inline __attribute__((always_inline))
#define EACH(i, count) UNROLLED for (size_t i = 0; i < (count); i++)

/* The 16 values of f, for an instruction that looks nibbles up in a register. */
#ifdef __aarch64__
#define nibble_table uint8x16_t
#else
typedef uint8_t nibble_table __attribute__((vector_size(16)));
#endif
#define NIBBLE_TABLE(f)                                                                            \
    ((nibble_table){f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7), f(8), f(9), f(10), f(11),      \
                    f(12), f(13), f(14), f(15)})

/* The nibble h times x^OV_BITS, which in the field equals h times OV_POLYNOMIAL. This is that
 * carry-less product, with no further reduction. */
#define CARRY(h)                                                                                   \
    (((h) & 1) * OV_POLYNOMIAL ^ ((h) & 2) * OV_POLYNOMIAL ^ ((h) & 4) * OV_POLYNOMIAL ^           \
     ((h) & 8) * OV_POLYNOMIAL)

#endif
