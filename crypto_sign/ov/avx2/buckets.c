/* Verification's buckets, indexed as in ../logarithms.c. Nothing here is secret. */
#include "multiply.h"

#define WHOLE_VECTORS (OV_CELL / 32)
#define REST (OV_CELL % 32)

_Static_assert(REST <= 16, "half a vector covers the rest of a cell");

/* The half vector for a cell's last bytes reads past the cell, and those bytes land in the bucket's
 * padding. Nothing may be read past the `last` cell, so there it is loaded earlier and shifted. */
INLINE void add_to_bucket(uint8_t *to, const uint8_t *from, int last) {
    EACH(i, WHOLE_VECTORS) {
        store(to + 32 * i, load(to + 32 * i) ^ load(from + 32 * i));
    }
    if (REST != 0) {
        const __m128i rest = last ? _mm_srli_si128(load_half(from + OV_CELL - 16), 16 - REST)
                                  : load_half(from + OV_CELL - REST);
        store_half(to + OV_CELL - REST, load_half(to + OV_CELL - REST) ^ rest);
    }
}

/* In GF(256), a column of `wrap` or more passes the last bucket. */
INLINE void take_cell(uint8_t *row_bucket, ptrdiff_t wrap, ptrdiff_t column, const uint8_t *from,
                      int last) {
    const ptrdiff_t all = OV_BUCKETS * sizeof(bucket);

    if (OV_Q == 16) {
        add_to_bucket(row_bucket + column, from, last);
    } else if (__builtin_expect(column != VARIABLE_ZERO, 1)) {
        add_to_bucket(row_bucket + (column < wrap ? column : column - all), from, last);
    }
}

void add_to_buckets(bucket buckets[OV_BUCKETS], variable row, const variable *columns,
                    const uint8_t *cells, size_t count) {
    uint8_t *const row_bucket = (uint8_t *)buckets + row;
    const ptrdiff_t wrap = OV_BUCKETS * OV_BUCKET_BYTES - row;

    for (; count > 4; count -= 4, columns += 4, cells += 4 * OV_CELL) {
        EACH(l, 4) {
            take_cell(row_bucket, wrap, columns[l], cells + l * OV_CELL, 0);
        }
    }
    for (; count > 1; count--, columns++, cells += OV_CELL) {
        take_cell(row_bucket, wrap, *columns, cells, 0);
    }
    take_cell(row_bucket, wrap, *columns, cells, 1);
}

/* Multiplies packed elements by the generator g of ../logarithms.c. */
INLINE vector times_generator(vector a) {
    if (OV_Q == 256) {
        return bytes_times_x(a) ^ a;
    }
    return bytes_times_x(low_nibbles(a)) | _mm256_slli_epi16(bytes_times_x(high_nibbles(a)), 4);
}

int buckets_cancel(const bucket buckets[OV_BUCKETS]) {
    static const cell zero;
    vector total[OV_BUCKET_BYTES / 32] = {{0}};

    /* total = the sum over e of g^e * bucket e, by Horner's rule. */
    for (size_t exponent = OV_BUCKETS - OV_WASTE_BUCKETS; exponent-- > 0;) {
        EACH(i, OV_BUCKET_BYTES / 32) {
            total[i] = times_generator(total[i]) ^ load(buckets[exponent].e + 32 * i);
        }
    }
    return memcmp(total, zero, OV_CELL) == 0;
}
