/* The part of kernel_test.c for the kernels that only rows/ uses. */
#include "plain.h"

static int test_products(void) {
    static poly a[MLKEM_K], product, f;
    static operand b;

    for (unsigned round = 0; round < 3 * PATTERNS; round++) {
        const unsigned pattern = round % PATTERNS;
        ring_element expected = {{0}};

        for (unsigned j = 0; j < MLKEM_K; j++) {
            fill(&a[j], 0, 4095, round < PATTERNS ? 0 : round < 2 * PATTERNS ? pattern : 16);
            fill(&b.p[j], -MLKEM_NTT_BOUND, MLKEM_NTT_BOUND, pattern);
            const ring_element x = plain_ntt(&a[j]), y = plain_ntt(&b.p[j]);
            ring_multiply_add(&expected, &x, &y);
        }
        prepare_operand(&b);
        dot(&product, a, &b);
        CHECK(is_within(&product, MLKEM_DOT_BOUND));
        CHECK(equal(plain_ntt(&product), scaled(expected, MLKEM_DOT_FACTOR)));

        fill(&f, -MLKEM_NTT_BOUND, MLKEM_NTT_BOUND, pattern);
        const ring_element before = plain_ntt(&f);
        ring_add(&expected, &before);
        add_product(&f, &product);
        CHECK(equal(plain_ntt(&f), expected));
    }
    return 1;
}

/* In the order of an encryption. */
static int test_sampling(void) {
    uint8_t rho[MLKEM_SEED_BYTES], seed[MLKEM_SEED_BYTES];
    ring_element expected;
    static sampler s;
    poly f;

    for (unsigned round = 0; round < 8; round++) {
        const int transposed = round & 1;

        draw_bytes(rho, sizeof rho);
        draw_bytes(seed, sizeof seed);
        matrix_begin(&s, rho, transposed);
        noise_begin(&s, seed, MLKEM_K, 2 * MLKEM_K + 1);
        for (uint8_t nonce = 0; nonce < MLKEM_K; nonce++) {
            ring_sample_cbd(&expected, seed, nonce, MLKEM_ETA1);
            ring_ntt(&expected);
            noise_ntt(&f, &s, nonce);
            CHECK(is_within(&f, MLKEM_NTT_BOUND) && equal(plain_ntt(&f), expected));
        }
        for (uint8_t i = 0; i <= MLKEM_K; i++) {
            const poly *row = i < MLKEM_K ? matrix_row(&s, i) : NULL;

            for (uint8_t j = 0; row && j < MLKEM_K; j++) {
                ring_sample_ntt(&expected, rho, transposed ? i : j, transposed ? j : i);
                for (unsigned place = 0; place < MLKEM_N; place++) {
                    CHECK(row[j].c[place] == expected.c[order.c[place]]);
                }
            }
            fill(&f, -MLKEM_INVERSE_BOUND, MLKEM_INVERSE_BOUND, round);
            const ring_element before = plain(&f);
            ring_sample_cbd(&expected, seed, MLKEM_K + i, MLKEM_ETA2);
            ring_add(&expected, &before);
            noise_add(&f, &s, MLKEM_K + i);
            CHECK(is_within(&f, MLKEM_INVERSE_BOUND + MLKEM_ETA2) && equal(plain(&f), expected));
        }
    }
    return 1;
}
