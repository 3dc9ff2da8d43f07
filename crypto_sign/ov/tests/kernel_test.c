/* Holds a backend to kernels.h, against plain C on the same core. Outputs are compared together
 * with the bytes around them, at every alignment. */
#include "aes-publicinputs.h"
#include "aes_lookup.h"
#include "check.h"
#include "plain.h"

#define MARGIN 32

static uint8_t input[OV_V * OV_CELL + MARGIN], w[OV_W_BYTES];
static uint8_t actual[OV_C_BYTES + 2 * MARGIN], expected[sizeof actual];
static cell k[OV_M];
static oil prepared;

/* Fills the input and the first `bytes` of both outputs, and returns where an output starts. */
static size_t begin(size_t trial, size_t bytes) {
    fill(input, sizeof input, trial % PATTERNS);
    fill(actual, bytes + 2 * MARGIN, RANDOM);
    memcpy(expected, actual, bytes + 2 * MARGIN);
    return MARGIN / 2 + trial % 13;
}

/* A copy of the input's first bytes that ends where its array does, so that AddressSanitizer sees
 * any read beyond them. */
static const uint8_t *flush_input(size_t bytes) {
    static uint8_t copy[OV_V * OV_CELL];

    return memcpy(copy + sizeof copy - bytes, input, bytes);
}

static int same(size_t bytes) {
    return memcmp(actual, expected, bytes + 2 * MARGIN) == 0;
}

static int test_stream(void) {
    static const uint32_t firsts[] = {0, 1, 249, 256, 65530, (1 << 18) - 40};
    static uint8_t blocks[16 * 301] __attribute__((aligned(16)));
    aes128ctx_publicinputs plain;
    stream_key key;

    for (size_t trial = 0; trial < 42; trial++) {
        const size_t count = trial < 36 ? 1 + trial : 300;
        const uint32_t first = firsts[trial % 6] % (count > 40 ? 1 << 17 : 1 << 18);
        fill(input, OV_SEED_BYTES + 1, trial % PATTERNS);
        stream_init(&key, input + 1);
        aes128_ecb_keyexp_publicinputs(&plain, input + 1);
        blocks[16 * count] = 0x5A;
        stream_blocks(&key, blocks, first, count);
        CHECK(blocks[16 * count] == 0x5A);
        for (size_t i = 0; i < count; i++) {
            uint8_t block[16] = {0};
            add_word(block + 12, __builtin_bswap32(first + (uint32_t)i));
            pqc_aes_lookup_blocks(block, block, 1, plain.sk_exp, OV_AES_ROUNDS);
            CHECK(memcmp(block, blocks + 16 * i, 16) == 0);
        }
    }
    return 1;
}

static int test_scale_add(void) {
    for (size_t trial = 0; trial < 256; trial++) {
        const size_t bytes = 32 + trial % 241, at = begin(trial / 3, bytes);
        scale_add(actual + at, flush_input(bytes), bytes, trial % OV_Q);
        plain_scale_add(expected + at, input, bytes, trial % OV_Q);
        CHECK(same(bytes));
        scale_add_public(actual + at, flush_input(bytes), bytes, trial % OV_Q);
        plain_scale_add(expected + at, input, bytes, trial % OV_Q);
        CHECK(same(bytes));
    }
    return 1;
}

static int test_cells_dot(void) {
    static scalar scalars[OV_V];

    for (size_t count = 1; count <= OV_V; count++) {
        const size_t at = begin(count / 3, OV_CELL), first = OV_V - count;
        const size_t stride = count * 2 <= OV_V ? 2 * OV_CELL : OV_CELL;
        fill(w, OV_BYTES(OV_V), count % 5 < PATTERNS ? count % 5 : RANDOM);
        prepare_scalars(scalars, w);
        cells_dot(actual + at, scalars + first, input + count % 4, stride, count);
        for (size_t i = 0; i < count; i++) {
            plain_scale_add(expected + at, input + count % 4 + i * stride, OV_CELL,
                            get_element(w, first + i));
        }
        CHECK(same(OV_CELL));
        /* The same products of the input's first cells, added twice, cancel. */
        cells_dot(actual + at, scalars + first, input, OV_CELL, count);
        cells_dot(actual + at, scalars + first, flush_input(count * OV_CELL), OV_CELL, count);
        CHECK(same(OV_CELL));
    }
    return 1;
}

#ifdef OV_ROWS_DOT
static int test_rows_dot(void) {
    static uint8_t rows[OV_B_BYTES];
    static scalar scalars[OV_V];

    for (pattern kind = RANDOM; kind < PATTERNS; kind++) {
        const size_t at = begin(kind, sizeof k);
        fill(rows, sizeof rows, kind == ONES ? ONES : RANDOM);
        fill(w, OV_BYTES(OV_V), kind);
        prepare_scalars(scalars, w);
        rows_dot((cell *)(actual + at), scalars, rows);
        for (size_t i = 0; i < OV_V; i++) {
            plain_scale_add(expected + at, rows + i * sizeof k, sizeof k, get_element(w, i));
        }
        CHECK(same(sizeof k));
    }
    return 1;
}
#endif

static int test_solve(void) {
    static solve_work work;

    for (size_t trial = 0; trial < 2 * PATTERNS; trial++) {
        cell z, r = {0}, found;
        fill_independent(k, trial % PATTERNS);
        fill(z, sizeof z, trial < PATTERNS ? RANDOM : ONES);
        for (size_t j = 0; j < OV_M; j++) {
            plain_scale_add(r, k[j], OV_CELL, get_element(z, j));
        }
        fill(&work, sizeof work, RANDOM);
        CHECK(solve(found, (const cell *)k, r, &work) && memcmp(found, z, sizeof z) == 0);
#ifdef OV_SMALL_STACK
        memcpy(&work, k, sizeof k);
        CHECK(solve(found, (const cell *)&work, r, &work) && memcmp(found, z, sizeof z) == 0);
#endif

        memcpy(k[trial % 2 ? OV_M - 1 : 0], k[1 + random_word() % (OV_M - 2)], OV_CELL);
        CHECK(!solve(found, (const cell *)k, r, &work));
    }
    return 1;
}

static int test_oil_product(void) {
    static const size_t counts[] = {1, 2, 3, 5, 16, OV_V};
    static keygen_work work;

    for (size_t trial = 0; trial < 6; trial++) {
        const size_t count = counts[trial], first = trial % 2 ? OV_V - count : 0;
        const size_t at = begin(count == OV_V ? RANDOM : trial, sizeof k);
        fill(w, sizeof w, trial == 1 ? ONES : RANDOM);
        fill(&work, sizeof work, RANDOM);
        prepare_oil(&prepared, w);
        add_oil_product((cell *)(actual + at), &prepared, first, input + trial % 4, count, &work);
        for (size_t j = 0; j < OV_M; j++) {
            for (size_t l = 0; l < count; l++) {
                plain_scale_add(expected + at + j * OV_CELL, input + trial % 4 + l * OV_CELL,
                                OV_CELL, get_element(w, j * OV_V + first + l));
            }
        }
        CHECK(same(sizeof k));
    }
    return 1;
}

static int test_fold_row(void) {
    static keygen_work work;

    for (size_t trial = 0; trial < 2; trial++) {
        const size_t i = trial * (OV_V - 1), at = begin(trial, OV_C_BYTES);
        fill(w, sizeof w, RANDOM);
        fill(&work, sizeof work, RANDOM);
        prepare_oil(&prepared, w);
        fold_row(actual + at, &prepared, i, (const cell *)flush_input(sizeof k), &work);
        finish_fold(actual + at);
        finish_fold(expected + at); /* the sum that the row was added to */
        uint8_t *c = expected + at;
        for (size_t a = 0; a < OV_M; a++) {
            for (size_t b = a; b < OV_M; b++, c += OV_CELL) {
                plain_scale_add(c, input + b * OV_CELL, OV_CELL, get_element(w, a * OV_V + i));
                if (b > a) {
                    plain_scale_add(c, input + a * OV_CELL, OV_CELL, get_element(w, b * OV_V + i));
                }
            }
        }
        CHECK(same(OV_C_BYTES));
    }
    return 1;
}

#if !defined OV_SMALL_STACK && !defined OV_ONE_BUCKET
static int test_logarithm_buckets(void) {
    static bucket buckets[OV_BUCKETS + 1], plain[OV_BUCKETS + 1];
    variable columns[OV_V + 1] = {0};

    for (size_t count = 1; count <= OV_V; count++) {
        const size_t row = count % 3 ? random_word() % (OV_Q - 1) : count % 2 * (OV_Q - 2);
        fill(input, sizeof input, RANDOM);
        for (size_t l = 0; l < count; l++) {
            const size_t column = random_word() % 4 ? random_word() % OV_Q : OV_Q - 2 + l % 2;
            columns[l] = column < OV_Q - 1 ? (variable)(column * sizeof(bucket)) : VARIABLE_ZERO;
            if (columns[l] != VARIABLE_ZERO) {
                add_cell(plain[(row + column) % OV_BUCKETS].e, input + count % 4 + l * OV_CELL);
            }
        }
        add_to_buckets(buckets, (variable)(row * sizeof(bucket)), columns, input + count % 4,
                       count);
        for (size_t e = 0; e <= OV_BUCKETS; e++) {
            const int waste = e >= OV_BUCKETS - OV_WASTE_BUCKETS && e < OV_BUCKETS;
            CHECK(waste || memcmp(buckets[e].e, plain[e].e, OV_CELL) == 0);
        }
    }
    return 1;
}
#endif

/* However the buckets are indexed, they cancel the plain sum of the cells' multiples and nothing
 * near it. The buckets on either side stay zero. */
static int test_buckets(void) {
    static bucket space[OV_BUCKETS + 2], untouched;
    bucket *const buckets = space + 1;
    variable variables[OV_N + 1];

    for (size_t count = 1; count <= OV_V; count++) {
        const size_t first = count % 2 ? OV_N - count : 1;
        const uint32_t row = count % 3 ? 1 + random_word() % (OV_Q - 1) : OV_Q - 1;
        uint8_t s[OV_BYTES(OV_N)], *const ones = buckets[BUCKET_OF_ONE].e;

        fill(input, count * OV_CELL + 3, RANDOM);
        const uint8_t *const cells = count % 5 ? input + count % 4 : flush_input(count * OV_CELL);
        fill(s, sizeof s, count % 7 < PATTERNS ? count % 7 : RANDOM);
        add_element(s, 0, get_element(s, 0) ^ row);
        prepare_variables(variables, s);
        CHECK(variables[OV_N] == VARIABLE_ZERO);
        add_to_buckets(buckets, variables[0], variables + first, cells, count);
        for (size_t l = 0; l < count; l++) {
            plain_scale_add(ones, cells + l * OV_CELL, OV_CELL,
                            plain_multiply(row, get_element(s, first + l)));
        }
        CHECK(buckets_cancel(buckets));
        add_element(ones, count % OV_M, 1u << count % OV_BITS);
        CHECK(!buckets_cancel(buckets));
        add_element(ones, count % OV_M, 1u << count % OV_BITS);
    }
    CHECK(memcmp(&space[0], &untouched, sizeof untouched) == 0);
    CHECK(memcmp(&space[OV_BUCKETS + 1], &untouched, sizeof untouched) == 0);
    return 1;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    RUN(stream);
    RUN(scale_add);
    RUN(cells_dot);
#ifdef OV_ROWS_DOT
    RUN(rows_dot);
#endif
    RUN(solve);
    RUN(oil_product);
    RUN(fold_row);
#if !defined OV_SMALL_STACK && !defined OV_ONE_BUCKET
    RUN(logarithm_buckets);
#endif
    RUN(buckets);
    return 0;
}
