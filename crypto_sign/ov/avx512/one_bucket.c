/* Verification with a single bucket, that of the monomial 1. GFNI multiplies a cell faster than it
 * could be added to a bucket in memory. Nothing here is secret. */
#include "products.h"

void prepare_variables(variable out[OV_N + 1], const uint8_t *s) {
    prepare_elements(out, s, OV_N);
    out[OV_N] = VARIABLE_ZERO;
}

void add_to_buckets(bucket buckets[OV_BUCKETS], variable row, const variable *columns,
                    const uint8_t *cells, size_t count) {
    vector sum[CELL_PARTS];

    sum_products(sum, columns, cells, OV_CELL, count);
    EACH(p, CELL_PARTS) {
        sum[p] = multiply(load_multiplier(&row), sum[p]);
    }
    add_products(buckets[BUCKET_OF_ONE].e, sum);
}

int buckets_cancel(const bucket buckets[OV_BUCKETS]) {
    static const cell zero;

    return memcmp(buckets[BUCKET_OF_ONE].e, zero, OV_CELL) == 0;
}
