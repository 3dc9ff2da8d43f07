/* Secret scalars times secret cells, by the paper's two methods for NEON. Where one scalar
 * multiplies many vectors, its multiples are tabulated for TBL. Where products are summed, they are
 * polynomial products (PMULL) and the sum is reduced once. */
#include "vectors.h"

INLINE uint8x16_t scaled_sum(const uint8_t *out, const uint8_t *x, multiples s) {
    return vld1q_u8(out) ^ scale(s, split(vld1q_u8(x)));
}

void scale_add(uint8_t *out, const uint8_t *x, size_t bytes, uint32_t s) {
    const multiples table = tabulate(vdupq_n_u8((uint8_t)s));
    /* The last vector may overlap the others, so it is read first and written last. */
    uint8_t *const end = out + bytes - 16;
    const uint8x16_t last = scaled_sum(end, x + bytes - 16, table);

    for (size_t turns = bytes / 64; turns > 0; turns--, out += 64, x += 64) {
        uint8x16_t sums[4];
        EACH(i, 4) {
            sums[i] = scaled_sum(out + 16 * i, x + 16 * i, table);
        }
        EACH(i, 4) {
            vst1q_u8(out + 16 * i, sums[i]);
        }
    }
    for (; out < end; out += 16, x += 16) {
        vst1q_u8(out, scaled_sum(out, x, table));
    }
    vst1q_u8(end, last);
}

void prepare_scalars(scalar out[OV_V], const uint8_t packed[OV_BYTES(OV_V)]) {
    for (size_t i = 0; i + 4 <= OV_V; i += 4) {
        EACH(j, 4) {
            out[i + j] = vdupq_n_u8((uint8_t)get_element(packed + OV_BYTES(i), j));
        }
    }
    for (size_t i = OV_V / 4 * 4; i < OV_V; i++) {
        out[i] = vdupq_n_u8((uint8_t)get_element(packed, i));
    }
}

void cells_dot(cell out, const scalar *s, const uint8_t *cells, size_t stride, size_t count) {
    wide sum[CELL_VECTORS];

    clear_sum(sum);
#ifdef __ARM_FEATURE_SHA3
    for (; count >= 2; count -= 2, s += 2, cells += 2 * stride) {
        uint8x16_t x[CELL_VECTORS], y[CELL_VECTORS];
        load_cell(x, cells);
        load_cell(y, cells + stride);
        accumulate_two(sum, x, s[0], y, s[1]);
    }
#endif
    for (size_t i = 0; i < count; i++) {
        uint8x16_t x[CELL_VECTORS];
        load_cell(x, cells + i * stride);
        accumulate(sum, x, s[i]);
    }
    add_reduced(out, sum);
}
