/* Passes over a code that arrives one codeword after another.
 *
 * A sum of codewords must then grow in memory, and 32-bit sums would halve the rows that a pass can
 * make. So each product w * p is reduced alone, by Shoup's method, and added to a 16-bit sum. That
 * is linear, so it works on two sums in a word at once. */
#include "codes.h"
#include "passes.h"

/* For w in [0, q), the quotient w' is below w * 2^16 / q by more than -1/32 and less than 33/32.
 * So for p < 2^12 the term w * p - (w' * p >> 16) * q lies in (-q/512, 1.07q). A folded sum plus q
 * is within 1 of [q/2, 3q/2], and after 13 terms it is still in (0, 15.5q), inside 16 bits. */
#define TERMS_BETWEEN_FOLDS 13

typedef uint32_t __attribute__((may_alias)) sum_pair;

typedef struct {
    uint32_t value, quotient;
} weight;

void code_load(code *g, code_form form, const uint8_t *source) {
    g->source = source;
    g->form = form;
}

static weight prepare(fq w) {
    const uint32_t value = fq_canonical(w);

    return (weight){value, (uint32_t)(((uint64_t)value * MEDS_BARRETT) >> 16)};
}

/* Adds w times each pair of entries to the pair of sums that starts each of n rows. */
static inline void add_multiple(fq *sums, size_t stride, weight w, const uint32_t pairs[MEDS_N]) {
#pragma GCC unroll 48
    for (size_t c = 0; c < MEDS_N; c++) {
        const uint32_t pair = pairs[c];
        uint32_t quotients, sum = *(sum_pair *)(sums + c * stride);
#ifdef __ARM_FEATURE_DSP
        uint32_t high;
        __asm__("smulwb %1, %3, %4\n\t"
                "smulwt %2, %3, %4\n\t"
                "pkhbt %1, %1, %2, lsl #16\n\t"
                "mla %0, %5, %4, %0\n\t"
                "mls %0, %6, %1, %0"
                : "+r"(sum), "=&r"(quotients), "=&r"(high)
                : "r"(w.quotient), "r"(pair), "r"(w.value), "r"(MEDS_Q));
#else
        quotients = w.quotient * (pair & 0xFFFF) >> 16 | (w.quotient * (pair >> 16) & 0xFFFF0000);
        sum += w.value * pair - MEDS_Q * quotients;
#endif
        *(sum_pair *)(sums + c * stride) = sum;
    }
}

/* Reduces the sums, and adds `offset`. */
static void fold(fq *sums, size_t stride, int32_t offset) {
    for (size_t c = 0; c < MEDS_N; c++, sums += stride) {
        for (size_t i = 0; i < MEDS_DEPTH; i++) {
            sums[i] = (fq)(fq_reduce((uint16_t)sums[i]) + offset);
        }
    }
}

static void add_codeword(fq *out, size_t spacing, size_t stride, const weight *weights,
                         size_t count, code_reader *reader) {
    fq upper[MEDS_N], lower[MEDS_N];
    uint32_t pairs[MEDS_N];

    for (size_t i = 0; i < MEDS_M; i += 2) {
        const int both = i + 1 < MEDS_M;
        code_reader_next(reader, upper);
        if (both) {
            code_reader_next(reader, lower);
        }
        for (size_t c = 0; c < MEDS_N; c++) {
            pairs[c] = (uint16_t)upper[c] | (both ? (uint32_t)lower[c] << 16 : 0);
        }
        for (size_t r = 0; r < count; r++) {
            if (stride == MEDS_DEPTH) { /* a constant stride saves an addition for each pair */
                add_multiple(out + r * spacing + i, MEDS_DEPTH, weights[r], pairs);
            } else {
                add_multiple(out + r * spacing + i, MEDS_STRIDE, weights[r], pairs);
            }
        }
    }
}

void combine(fq *out, size_t spacing, size_t stride, const matrix_row *weights, size_t count,
             const code *g) {
    code_reader reader;
    weight column[MEDS_MAP_ROWS];

    code_reader_init(&reader, g->form, g->source);
    for (size_t r = 0; r < count; r++) {
        memset(out + r * spacing, 0, MEDS_N * stride * sizeof(fq));
    }
    for (size_t j = 0, room = 0; j < MEDS_K; j++, room--) {
        for (size_t r = 0; r < count; r++) {
            column[r] = prepare(weights[r][j]);
            if (room == 0) {
                fold(out + r * spacing, stride, MEDS_Q);
            }
        }
        room = room == 0 ? TERMS_BETWEEN_FOLDS : room;
        add_codeword(out, spacing, stride, column, count, &reader);
    }
    for (size_t r = 0; r < count; r++) {
        fold(out + r * spacing, stride, 0);
    }
}

void first_rows(matrix *out, const matrix_row a0, const code *g) {
    code_reader reader;
    fq row[MEDS_N];

    code_reader_init(&reader, g->form, g->source);
    for (size_t j = 0; j < MEDS_K; j++) {
        int32_t sums[MEDS_N] = {0};
        for (size_t i = 0; i < MEDS_M; i++) {
            code_reader_next(&reader, row);
            for (size_t c = 0; c < MEDS_N; c++) {
                sums[c] += a0[i] * row[c];
            }
        }
        for (size_t c = 0; c < MEDS_N; c++) {
            out->e[j][c] = (fq)fq_reduce(sums[c]);
        }
    }
}
