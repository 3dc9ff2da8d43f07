/* Any backend against kernels.h, with ref as the oracle. The order and the factor of an NTT are the
 * backend's, so hats are judged by what they transform back to. At their bounds, kernels must agree
 * with themselves on the same residues. */
#include "check.h"
#include "operands.h"
#include "reference.h"

/* Seeds are these numbers, little-endian. With the first two, the first entry of A meets the
 * candidates q and q - 1. With the third, the first secret needs a third block if eta is 4. */
static const uint32_t unlucky_seeds[] = {156971, 16089, 56410};

static poly a, b, c, d, left[L], right[L], matrix[K][L], rows[K];
static polynomial x, y, vector[L];
static uint8_t space[2][1 + MLDSA_Z_BYTES + 1], expected[MLDSA_Z_BYTES],
    seed[MLDSA_PRIVATE_SEED_BYTES];
static uint8_t *const bytes = space[0] + 1, *const more_bytes = space[1] + 1;

static polynomial *as_plain(polynomial *out, const poly *in) {
    for (size_t n = 0; n < N; n++) {
        out->at[n] = mod_q(in->at[n]);
    }
    return out;
}

static int exactly(const poly *got, const polynomial *wanted) {
    for (size_t n = 0; n < N; n++) {
        CHECK(got->at[n] == centred(wanted->at[n]));
    }
    return 1;
}

static int test_ntt(void) {
    for (int pattern = 0; pattern < PATTERNS; pattern++) {
        fill(&a, pattern, Q);
        fill(&b, RANDOM, Q);
        NTT(as_plain(&x, &a));
        NTT(as_plain(&y, &b));
        MultiplyNTT(&x, &x, &y);
        NTT_inverse(&x);
        ntt(&c, &a);
        ntt(&b, &b);
        CHECK(within(&c, HAT_BOUND - 1) && within(&b, HAT_BOUND - 1));
        multiply(&b, &c, &b);
        inverse_ntt(&b);
        CHECK(within(&b, PLAIN_BOUND) && congruent(b.at, x.at));
    }
    return 1;
}

static int test_inverse_ntt(void) {
    for (int pattern = 0; pattern < PATTERNS; pattern++) {
        fill(&a, pattern, PRODUCT_BOUND - 1);
        b = reduced(&a);
        inverse_ntt(&a);
        inverse_ntt(&b);
        CHECK(within(&a, PLAIN_BOUND) && congruent(a.at, b.at));
    }
    return 1;
}

static int test_products(void) {
    for (int pattern = 0; pattern < PATTERNS; pattern++) {
        memset(&d, 0, sizeof d);
        for (size_t j = 0; j < L; j++) {
            fill(&left[j], pattern, HAT_BOUND - 1);
            fill(&right[j], pattern == RANDOM ? RANDOM : HIGHEST, HAT_BOUND - 1);
            a = reduced(&left[j]);
            b = reduced(&right[j]);
            multiply(&a, &a, &b);
            multiply(&c, &left[j], &right[j]);
            CHECK(within(&c, 2 * Q - 1) && congruent(a.at, c.at));
            multiply_add(&d, &left[j], &right[j]);
            CHECK(j > 0 || (within(&d, 2 * Q - 1) && congruent(d.at, c.at)));
        }
        dot(&c, left, right);
        CHECK(within(&c, 2 * Q - 1) && congruent(c.at, d.at));
    }
    return 1;
}

static void multiply_by_matrix(void) {
    memset(rows, 0, sizeof rows);
    for (size_t first = 0; first < K; first += MLDSA_BATCH) {
        matrix_multiply_add(&rows[first], seed, first, right);
    }
}

static int test_matrix(void) {
    for (size_t which = 0; which < 2; which++) {
        memcpy(seed, &unlucky_seeds[which], sizeof *unlucky_seeds);
        for (size_t j = 0; j < L; j++) {
            fill(&right[j], RANDOM, Q);
            as_plain(&vector[j], &right[j]);
            ntt(&right[j], &right[j]);
        }
        sample_matrix(matrix, seed);
        multiply_by_matrix();
        for (size_t i = 0; i < K; i++) {
            plain_row(&x, seed, i, vector);
            dot(&a, matrix[i], right);
            inverse_ntt(&a);
            inverse_ntt(&rows[i]);
            CHECK(congruent(a.at, x.at) && congruent(rows[i].at, x.at));
        }
    }
    for (size_t j = 0; j < L; j++) {
        fill(&right[j], 0, HAT_BOUND - 1);
    }
    multiply_by_matrix();
    for (size_t i = 0; i < K; i++) {
        dot(&a, matrix[i], right);
        CHECK(within(&rows[i], (L + 1) * Q - 1) && congruent(rows[i].at, a.at));
    }
    return 1;
}

static int test_secrets(void) {
    shake256incctx hash;

    memcpy(seed, &unlucky_seeds[2], sizeof *unlucky_seeds);
    sample_secrets(left, seed, 0, L);
    sample_secrets(rows, seed, L, K);
    for (size_t i = 0; i < L + K; i++) {
        RejBoundedPoly(&x, seed, i);
        CHECK(exactly(i < L ? &left[i] : &rows[i - L], &x));
    }
    sample_masks(left, seed, 254, L); /* the number carries into its second byte */
    for (size_t j = 0; j < L; j++) {
        hash_numbered_seed(&hash, seed, 254 + j);
        shake256_inc_squeeze(expected, MLDSA_Z_BYTES, &hash);
        BitUnpack(&x, expected, MLDSA_GAMMA1, MLDSA_Z_BITS);
        CHECK(exactly(&left[j], &x));
    }
    return 1;
}

/* Whether a kernel wrote the expected bytes, and no more. It clears them for the next. */
static int wrote(uint8_t *out, size_t count) {
    const int same = memcmp(out, expected, count) == 0 && out[-1] == 0 && out[count] == 0;

    memset(out, 0, count);
    return same;
}

static int test_packing(void) {
    for (int pattern = 0; pattern < PATTERNS; pattern++) {
        fill(&a, pattern, MLDSA_ETA);
        pack_secret(bytes, &a);
        BitPack(expected, as_plain(&x, &a), MLDSA_ETA, MLDSA_S_BITS);
        CHECK(wrote(bytes, MLDSA_S_BYTES));

        fill_between(&b, pattern, 1 - MLDSA_GAMMA1, MLDSA_GAMMA1);
        pack_z(bytes, &b);
        BitPack(expected, as_plain(&x, &b), MLDSA_GAMMA1, MLDSA_Z_BITS);
        CHECK(wrote(bytes, MLDSA_Z_BYTES));

        fill(&b, pattern, pattern < HIGHEST ? (pattern & 1) << (MLDSA_D - 1) : PLAIN_BOUND);
        fill(&a, RANDOM, MLDSA_ETA);
        for (size_t n = 0; n < N; n++) {
            Power2Round(&x.at[n], &y.at[n], mod_q(a.at[n] + b.at[n]));
        }
        pack_t(bytes, more_bytes, &b, &a);
        SimpleBitPack(expected, &x, MLDSA_T1_BITS);
        CHECK(wrote(bytes, MLDSA_T1_BYTES));
        BitPack(expected, &y, 1 << (MLDSA_D - 1), MLDSA_T0_BITS);
        CHECK(wrote(more_bytes, MLDSA_T0_BYTES));
    }
    return 1;
}

static int test_unpacking(void) {
    for (int pattern = HIGHEST; pattern < PATTERNS; pattern++) {
        for (size_t at = 0; at < sizeof space; at++) {
            ((uint8_t *)space)[at] = (uint8_t)(pattern == HIGHEST  ? 0xFF
                                               : pattern == LOWEST ? 0
                                                                   : random_word());
        }
        unpack_z(&a, bytes);
        BitUnpack(&x, bytes, MLDSA_GAMMA1, MLDSA_Z_BITS);
        CHECK(exactly(&a, &x));
        unpack_t0(&a, bytes);
        BitUnpack(&x, bytes, 1 << (MLDSA_D - 1), MLDSA_T0_BITS);
        CHECK(exactly(&a, &x));
        unpack_secret(&a, bytes);
        BitUnpack(&x, bytes, MLDSA_ETA, MLDSA_S_BITS);
        CHECK(exactly(&a, &x));

        unpack_secret_pair(&b, bytes, more_bytes);
        BitUnpack(&y, more_bytes, MLDSA_ETA, MLDSA_S_BITS);
        unpack_t1(&c, bytes);
        SimpleBitUnpack(&x, bytes, MLDSA_T1_BITS);
        for (size_t n = 0; n < N; n++) {
            CHECK(b.at[n] == a.at[n] + centred(y.at[n]) * (1 << PAIR_SHIFT));
            CHECK(c.at[n] == -(x.at[n] << MLDSA_D));
        }
    }
    memset(space, 0, sizeof space);
    return 1;
}

/* A value within 2 of a multiple of gamma2, or at the bound, in either of its representations. */
static int32_t near_an_edge(void) {
    const int32_t multiple = (int32_t)(random_word() % (4 * MLDSA_W1_VALUES)) - 2 * MLDSA_W1_VALUES;
    const int32_t value = multiple * MLDSA_GAMMA2 + (int32_t)(random_word() % 5) - 2;

    return value > PLAIN_BOUND ? PLAIN_BOUND : value < -PLAIN_BOUND ? -PLAIN_BOUND : value;
}

static int test_rounding(void) {
    for (int round = 0; round < 4 * PATTERNS; round++) {
        hint_bits h;
        uint32_t ones = 0;

        fill(&b, round % PATTERNS, round < PATTERNS ? MLDSA_TAU << (MLDSA_D - 1) : 2);
        for (size_t n = 0; n < N; n++) {
            a.at[n] = near_an_edge();
            x.at[n] = HighBits(mod_q(a.at[n]));
        }
        const uint32_t counted = make_hints(&h, &a, &b);
        for (size_t n = 0; n < N; n++) {
            const uint32_t one = (uint32_t)MakeHint(mod_q(b.at[n]), mod_q(a.at[n]));
            CHECK((h.words[n / 32] >> n % 32 & 1) == one);
            ones += one;
        }
        CHECK(counted == ones);
        SimpleBitPack(expected, &x, MLDSA_W1_BITS);
        pack_w1(bytes, &a);
        CHECK(wrote(bytes, MLDSA_W1_BYTES));
        pack_w1((uint8_t *)&a, &a);
        CHECK(memcmp(&a, expected, MLDSA_W1_BYTES) == 0);
    }
    return 1;
}

/* One coefficient at each place in turn ends just inside or just outside its bound, on each side.
 */
static int test_norms(void) {
    const int32_t z_bound = MLDSA_GAMMA1 - MLDSA_BETA, r0_bound = MLDSA_GAMMA2 - MLDSA_BETA;

    for (size_t trial = 0; trial < 4 * N; trial++) {
        const size_t place = trial / 4;
        const int32_t inside = trial & 1, sign = trial & 2 ? -1 : 1;
        const int32_t cs1 = random_word() & 1 ? 1023 : -1023,
                      cs2 = random_word() & 1 ? 1023 : -1023;
        const int32_t r1 = (int32_t)(random_word() % MLDSA_W1_VALUES);
        const int32_t z = sign * (z_bound - inside);
        const int32_t r = centred(mod_q(2 * MLDSA_GAMMA2 * r1 + sign * (r0_bound - inside)));

        memset(&a, 0, sizeof a);
        b = c = a;
        c.at[place] = cs1 + cs2 * (1 << PAIR_SHIFT);
        a.at[place] = z - cs1;
        b.at[place] = r + cs2;
        CHECK((add_cs1(&a, &c) == 0) == inside && a.at[place] == z);
        CHECK((norm_reaches(&a, z_bound) == 0) == inside);
        CHECK((subtract_cs2(&b, &c) == 0) == inside && (b.at[place] - r) % Q == 0);
    }
    return 1;
}

/* Every multiple of gamma2 within the bound, and the values up to beta + 1 from it. */
static int test_low_bits(void) {
    static const int32_t distances[] = {0, 1, 7, MLDSA_BETA - 1, MLDSA_BETA, MLDSA_BETA + 1};
    const int32_t farthest = PLAIN_BOUND / MLDSA_GAMMA2;

    memset(&c, 0, sizeof c);
    for (int32_t multiple = -farthest; multiple <= farthest; multiple++) {
        for (size_t i = 0; i < 2 * sizeof distances / sizeof *distances; i++) {
            const int32_t r = multiple * MLDSA_GAMMA2 + (i % 2 ? -1 : 1) * distances[i / 2];
            const int32_t r0 = centred(LowBits(mod_q(r)));

            a = c;
            a.at[random_word() % N] = r > PLAIN_BOUND    ? PLAIN_BOUND
                                      : r < -PLAIN_BOUND ? -PLAIN_BOUND
                                                         : r;
            CHECK((subtract_cs2(&a, &c) == 0) == ((r0 < 0 ? -r0 : r0) < MLDSA_GAMMA2 - MLDSA_BETA));
        }
    }
    return 1;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    RUN(ntt);
    RUN(inverse_ntt);
    RUN(products);
    RUN(matrix);
    RUN(secrets);
    RUN(packing);
    RUN(unpacking);
    RUN(rounding);
    RUN(low_bits);
    RUN(norms);
    return 0;
}
