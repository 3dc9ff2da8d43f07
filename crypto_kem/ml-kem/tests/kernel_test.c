/* The kernels of any backend against `ref`, at the bounds that kernels.h states. */
#include "plain.h"

#ifdef MLKEM_SUMS_H
#include "small_checks.h"
#else
#include "row_checks.h"
#endif
#ifdef GROUP_CANDIDATES
#include "word_checks.h"
#endif

/* Every 16-bit coefficient, in an even and an odd place, and every 12-bit number. */
static int test_encoding(void) {
    uint8_t bytes[MLKEM_POLY_BYTES], expected[MLKEM_POLY_BYTES];
    ring_element numbers;
    poly f;

    for (unsigned round = 0; round < 512; round++) {
        for (unsigned i = 0; i < MLKEM_N; i++) {
            f.c[i] = (int16_t)(MLKEM_N * round + i + round / 256);
        }
        numbers = plain_ntt(&f);
        ring_byte_encode(expected, &numbers, 12);
        encode_ntt(bytes, &f);
        CHECK(memcmp(bytes, expected, sizeof bytes) == 0);
    }
    for (unsigned round = 0; round < 32; round++) {
        for (unsigned i = 0; i < MLKEM_N; i++) {
            numbers.c[i] = (MLKEM_N * round + i + round / 16) % 4096;
        }
        ring_byte_encode(bytes, &numbers, 12);
        decode_ntt(&f, bytes);
        for (unsigned i = 0; i < MLKEM_N; i++) {
            CHECK(f.c[i] == numbers.c[order.c[i]]);
        }
    }
    return 1;
}

static int inverts(poly *f) {
    ring_element expected = plain_ntt(f);

    ring_inverse_ntt(&expected);
    inverse_ntt(f);
    CHECK(is_within(f, MLKEM_INVERSE_BOUND));
    CHECK(equal(scaled(plain(f), MLKEM_DOT_FACTOR), expected));
    return 1;
}

/* The inner sums are largest when their terms are equal and near q / 2. In the inverse of a
 * monomial the terms are equal, and halve from layer to layer, so one power of two puts each layer
 * there, whether it comes before or after the scaling. */
static int test_inverse(void) {
    poly f;

    for (unsigned pattern = 0; pattern < PATTERNS; pattern++) {
        fill(&f, -MLKEM_DOT_BOUND, MLKEM_DOT_BOUND, pattern);
        CHECK(inverts(&f));
    }
    for (unsigned place = 1; place < MLKEM_N; place *= 2) {
        for (unsigned power = 0; power < 16; power++) {
            ring_element monomial = {{0}};

            monomial.c[place] = residue((Q / 2 - 4) << power / 2);
            monomial = scaled(monomial, power % 2 ? MLKEM_DOT_FACTOR : 1);
            ring_ntt(&monomial);
            for (unsigned i = 0; i < MLKEM_N; i++) {
                f.c[i] = (int16_t)(residue(monomial.c[order.c[i]] + Q / 2) - Q / 2);
            }
            CHECK(inverts(&f));
        }
    }
    return 1;
}

/* Coefficients from `first` on, held within the bound. */
static void count_up(poly *f, int first, int bound) {
    for (int i = 0; i < MLKEM_N; i++) {
        f->c[i] = (int16_t)(first + i < bound ? first + i : bound);
    }
}

static ring_element plain_decompressed(const uint8_t *bytes, unsigned d) {
    ring_element f;

    ring_byte_decode(&f, bytes, d);
    ring_decompress(&f, d);
    return f;
}

static int compresses_to(const uint8_t *bytes, ring_element f, unsigned d) {
    uint8_t expected[MLKEM_U_BYTES];

    ring_compress(&f, d);
    ring_byte_encode(expected, &f, d);
    return memcmp(bytes, expected, 32 * d) == 0;
}

/* Every coefficient within the bound. The odd step gives each an even and an odd place. */
static int test_compression(void) {
    const int bound = MLKEM_INVERSE_BOUND + MLKEM_ETA2;
    uint8_t bytes[MLKEM_U_BYTES], m[MLKEM_SEED_BYTES];
    poly f;

    for (int first = -bound; first < bound; first += MLKEM_N / 2 - 1) {
        count_up(&f, first, bound);
        compress_u(bytes, &f);
        CHECK(compresses_to(bytes, plain(&f), MLKEM_DU));

        draw_bytes(m, sizeof m);
        const ring_element mu = plain_decompressed(m, 1);
        ring_element v = plain(&f);
        ring_add(&v, &mu);
        compress_v(bytes, &f, m);
        CHECK(compresses_to(bytes, v, MLKEM_DV));
    }
    return 1;
}

/* Every v against every residue of f, at both ends of its range. */
static int test_recovery(void) {
    uint8_t v[MLKEM_V_BYTES], m[MLKEM_SEED_BYTES];
    ring_element fields;
    poly f;

    for (unsigned value = 0; value < 1 << MLKEM_DV; value++) {
        for (unsigned i = 0; i < MLKEM_N; i++) {
            fields.c[i] = (value + i) % (1 << MLKEM_DV);
        }
        ring_byte_encode(v, &fields, MLKEM_DV);
        for (int step = 0; step < 28; step++) {
            const int start = step % 2 ? -MLKEM_INVERSE_BOUND : MLKEM_INVERSE_BOUND - Q;
            ring_element w = plain_decompressed(v, MLKEM_DV);

            count_up(&f, start + step / 2 * MLKEM_N, MLKEM_INVERSE_BOUND);
            const ring_element product = plain(&f);
            ring_subtract(&w, &product);
            recover_message(m, v, &f);
            CHECK(compresses_to(m, w, 1));
        }
    }
    return 1;
}

/* The extreme patterns, and then every field. */
static int test_decompression(void) {
    uint8_t bytes[MLKEM_U_BYTES];
    poly f;

    for (int round = 0; round < PATTERNS + 8; round++) {
        if (round < PATTERNS) {
            fill(&f, 0, (1 << MLKEM_DU) - 1, (unsigned)round);
        } else {
            count_up(&f, (round - PATTERNS) * MLKEM_N, (1 << MLKEM_DU) - 1);
        }
        ring_element expected = plain(&f);
        ring_byte_encode(bytes, &expected, MLKEM_DU);
        ring_decompress(&expected, MLKEM_DU);
        ring_ntt(&expected);
        decompress_u_ntt(&f, bytes);
        CHECK(is_within(&f, MLKEM_NTT_BOUND) && equal(plain_ntt(&f), expected));
    }
    return 1;
}

static int test_difference(void) {
    uint8_t a[MLKEM_U_BYTES + 1] = {0}, b[MLKEM_U_BYTES] = {0};

    for (unsigned bit = 0; bit < 8 * MLKEM_U_BYTES; bit++) {
        b[bit / 8] = (uint8_t)(1 << bit % 8);
        CHECK(difference_of(a + 1, b, MLKEM_U_BYTES) != 0);
        CHECK((difference_of(a + 1, b, MLKEM_V_BYTES) != 0) == (bit < 8 * MLKEM_V_BYTES));
        b[bit / 8] = 0;
    }
    return 1;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    RUN(order);
    RUN(encoding);
    RUN(inverse);
    RUN(products);
#ifndef MLKEM_SUMS_H
    RUN(sampling);
#endif
#ifdef GROUP_CANDIDATES
    RUN(noise_extremes);
    RUN(candidates);
#endif
    RUN(compression);
    RUN(recovery);
    RUN(decompression);
    RUN(difference);
    return 0;
}
