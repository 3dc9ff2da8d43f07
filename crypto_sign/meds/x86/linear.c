/* Products and transposes of small matrices. */
#include "linear.h"

#include "product.h"

void pair_rows(paired *out, const matrix *b, size_t rows, int32_t scale) {
    const multiplier factor = multiplier_of(splat(fq_mul(scale, MONTGOMERY_ONE)));

    for (size_t i = 0; i < rows; i += 2) {
        UNROLLED for (size_t s = 0; s < MEDS_STRIPS; s++) {
            sums both = spread(&b->e[i][s * MEDS_STRIP]);
            if (i + 1 < rows) {
                both |= spread(&b->e[i + 1][s * MEDS_STRIP]) << 16;
            }
            store(&out->e[i / 2][s * MEDS_LANES], times((lanes)both, factor));
        }
    }
}

void times_paired(matrix_row *c, const matrix_row *a, size_t rows, size_t depth, const paired *b) {
    enum { WRITTEN = MEDS_STRIPS * MEDS_STRIP };

    product_any((product){(fq *)c, MEDS_STRIDE, AS_ROWS, (const fq *)a, MEDS_STRIDE, b, depth},
                rows);
    for (size_t i = 0; i < rows; i++) {
        memset(c[i] + WRITTEN, 0, (MEDS_STRIDE - WRITTEN) * sizeof(fq));
    }
}

void multiply(matrix *c, const matrix *a, const matrix *b, size_t rows, size_t size,
              linear_work *work) {
    pair_rows(&work->factor, b, size, 1);
    times_paired(c->e, a->e, rows, size, &work->factor);
}

/* Interleaving row i with row i + 4, three times over, transposes a block of 8 x 8. */
static inline void transpose_block(__m128i row[8]) {
    UNROLLED for (size_t pass = 0; pass < 3; pass++) {
        __m128i next[8];
        UNROLLED for (size_t i = 0; i < 4; i++) {
            next[2 * i] = _mm_unpacklo_epi16(row[i], row[i + 4]);
            next[2 * i + 1] = _mm_unpackhi_epi16(row[i], row[i + 4]);
        }
        UNROLLED for (size_t i = 0; i < 8; i++) {
            row[i] = next[i];
        }
    }
}

void transpose(matrix *out, const matrix *in, size_t rows) {
    memset(out, 0, sizeof *out);
    for (size_t top = 0; top < rows; top += 8) {
        for (size_t left = 0; left < MEDS_N; left += 8) {
            __m128i block[8];
            UNROLLED for (size_t i = 0; i < 8; i++) {
                block[i] = top + i < rows ? _mm_loadu_si128((const void *)&in->e[top + i][left])
                                          : _mm_setzero_si128();
            }
            transpose_block(block);
            UNROLLED for (size_t i = 0; i < 8; i++) {
                _mm_storeu_si128((void *)&out->e[left + i][top], block[i]);
            }
        }
    }
}
