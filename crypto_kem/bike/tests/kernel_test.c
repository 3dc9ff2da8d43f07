/* Checks a backend against the contract of kernels.h, by comparing it with plain C on the same
 * core. Work areas start with arbitrary contents, and whole structs are compared, padding
 * included. */
#include "check.h"
#include "plain.h"

static poly a, actual, expected;
static uint32_t list[BIKE_T];
static doubled twice;

/* The words after the work area show a kernel that overruns it. */
#define GUARDED(type, name)                                                                        \
    static struct {                                                                                \
        type area;                                                                                 \
        uint32_t after[16];                                                                        \
    } name
#define JUNK(name) memset(&name, 0xA5, sizeof name)
#define INTACT(name) (name.after[0] == 0xA5A5A5A5 && !memcmp(name.after, name.after + 1, 60))

static int same(void) {
    return memcmp(actual.w, expected.w, sizeof actual.w) == 0;
}

static void plain_positions(poly *out, size_t count, uint32_t first) {
    fill_poly(out, ZERO);
    for (size_t i = 0; i < count; i++) {
        if (list[i] - first < BIKE_R) {
            add_bit(out->w, list[i] - first, 1);
        }
    }
}

static int test_positions(void) {
    for (size_t trial = 0; trial < 3 * SPACINGS + 2; trial++) {
        const uint32_t count = trial % 3 == 2 ? BIKE_D : BIKE_T, first = trial % 3 % 2 * BIKE_R;

        fill_list(list, count, count == BIKE_D ? BIKE_R : 2 * BIKE_R, trial / 3);
        for (uint32_t i = 0; trial >= 3 * SPACINGS && i < count; i++) {
            list[i] = BIKE_R - count / 2 + i; /* around the border between e0 and e1 */
        }
        JUNK(actual);
        set_positions(&actual, list, count, first);
        plain_positions(&expected, count, first);
        CHECK(same());
    }
    return 1;
}

#ifdef BIKE_HAS_MAKE_DISTINCT
/* Entries are drawn from ranges so small that most repeat, or equal the index of a later one. */
static int test_distinct(void) {
    static uint32_t settled[BIKE_T];

    for (uint32_t count = BIKE_T; count >= BIKE_D; count--) {
        memset(list, 0xA5, sizeof list);
        memset(settled, 0xA5, sizeof settled);
        for (uint32_t i = count; i-- > 0;) {
            const uint32_t value = i + random_below(count % 2 ? 2 * count - i : 20);

            list[i] = settled[i] = value;
            for (uint32_t j = i + 1; j < count; j++) {
                settled[i] = settled[j] == value ? i : settled[i];
            }
        }
        make_distinct(list, count);
        CHECK(memcmp(list, settled, sizeof list) == 0);
    }
    return 1;
}
#endif

static void plain_product(size_t count, uint32_t first) {
    expected = actual;
    double_up(&twice, a.w);
    for (size_t i = 0; i < count; i++) {
        if (list[i] - first < BIKE_R) {
            add_rotation(expected.w, BIKE_R, &twice, list[i] - first);
        }
    }
}

static int test_products(void) {
    GUARDED(product_work, work);
    static factor h;

    for (size_t trial = 0; trial < SPACINGS + 2; trial++) {
        fill_list(list, BIKE_D, BIKE_R, trial);
        fill_poly(&a, trial < SPACINGS ? RANDOM : ONES + trial - SPACINGS);
        fill_poly(&actual, RANDOM);
        plain_product(BIKE_D, 0);
        JUNK(work);
        prepare_factor(&h, list);
        add_product(&actual, &a, &h, &work.area);
        CHECK(same() && INTACT(work));
    }
    return 1;
}

static int test_errors(void) {
    GUARDED(error_work, work);
    static poly e1;

    for (spacing kind = SCATTERED; kind <= SPACINGS; kind++) {
        fill_list(list, BIKE_T, 2 * BIKE_R, kind);
        for (uint32_t i = 0; kind == SPACINGS && i < BIKE_T; i++) {
            list[i] = BIKE_R + 1 + i; /* all in e1, and at the far end of a walk */
        }
        plain_positions(&e1, BIKE_T, BIKE_R);
        fill_poly(&a, RANDOM);
        fill_poly(&actual, RANDOM);
        plain_product(BIKE_T, BIKE_R);
        JUNK(work);
        add_error_product(&actual, &a, list, &e1, &work.area);
        CHECK(same() && INTACT(work));
    }
    return 1;
}

static int test_weight(void) {
    for (pattern kind = RANDOM; kind < PATTERNS; kind++) {
        uint32_t ones = 0;

        fill_poly(&a, kind);
        for (uint32_t j = 0; j < BIKE_R; j++) {
            ones += get_bit(a.w, j);
        }
        CHECK(weight(&a) == ones);
    }
    return 1;
}

/* Counter j is byte j / 8 % 4 of sums[j / 32][j % 8]. */
static uint32_t sums[BIKE_WORDS][8];

static void plain_counters(void) {
    double_up(&twice, a.w);
    memset(sums, 0, sizeof sums);
    for (size_t k = 0; k < BIKE_D; k++) {
        for (uint32_t i = 0; i < BIKE_WORDS; i++) {
            const uint32_t word = word_at(&twice, 32 * i + list[k]);
            for (uint32_t bit = 0; bit < 8; bit++) {
                sums[i][bit] += word >> bit & 0x01010101;
            }
        }
    }
}

static int flips_agree(const counters *c, const poly *among, uint32_t threshold) {
    fill_poly(&actual, RANDOM);
    expected = actual;
    for (uint32_t j = 0; j < BIKE_R; j++) {
        const uint32_t counter = sums[j / 32][j % 8] >> (j & 24) & 0xFF;
        add_bit(expected.w, j, counter >= threshold && (!among || get_bit(among->w, j)));
    }
    flip(&actual, among, c, threshold);
    return same();
}

static int test_counters(void) {
    GUARDED(counters, counted);
    static checks h;
    static poly among;

    for (size_t trial = 0; trial < SPACINGS + 2; trial++) {
        fill_list(list, BIKE_D, BIKE_R, trial);
        fill_poly(&a, trial < SPACINGS ? RANDOM : ONES + trial - SPACINGS);
        fill_poly(&among, RANDOM);
        plain_counters();
        JUNK(counted);
        prepare_checks(&h, list);
        count_checks(&counted.area, &a, &h);
        CHECK(INTACT(counted));
        CHECK(flips_agree(&counted.area, NULL, BIKE_D / 2 + trial % 2));
        CHECK(flips_agree(&counted.area, &among, BIKE_D / 2 + 2 + trial));
        CHECK(flips_agree(&counted.area, &actual, BIKE_D / 2 - trial));
        if (trial >= SPACINGS) {
            CHECK(flips_agree(&counted.area, NULL, 1) && flips_agree(&counted.area, NULL, BIKE_D));
            CHECK(flips_agree(&counted.area, NULL, BIKE_D + 1));
        }
    }
    return 1;
}

static half x, y, z, wanted;
GUARDED(half_work, halving);

static int test_permutations(void) {
    static const uint32_t steps[] = {1, 2, (BIKE_R + 1) / 2, (BIKE_R + 1) / 4, BIKE_R - 1, 32};

    for (size_t trial = 0; trial < 12; trial++) {
        const uint32_t step = trial < 6 ? steps[trial] : 1 + random_below(BIKE_R - 1);

        fill_half(&x, trial < 10 ? RANDOM : ONES + trial % 2);
        fill_half(&wanted, ZERO);
        for (uint32_t j = 0; j < BIKE_HALF_BITS; j++) {
            add_bit(wanted.w, j, symmetric_bit(&x, j * step % BIKE_R));
        }
        JUNK(halving);
        JUNK(z);
        half_permute(&z, &x, step, &halving.area);
        CHECK(memcmp(z.w, wanted.w, sizeof z.w) == 0 && INTACT(halving));
    }
    return 1;
}

static int test_halves(void) {
    half *const outputs[] = {&z, &x, &y};

    for (size_t trial = 0; trial < 3; trial++) {
        fill_half(&x, trial == 1 ? ONES : RANDOM);
        fill_half(&y, trial);
        fill_poly(&a, ZERO);
        for (uint32_t j = 0; j < BIKE_R; j++) {
            add_bit(a.w, j, symmetric_bit(&x, j));
        }
        double_up(&twice, a.w);
        fill_half(&wanted, ZERO);
        for (uint32_t j = 0; j < BIKE_R; j++) {
            if (symmetric_bit(&y, j)) {
                add_rotation(wanted.w, BIKE_HALF_BITS, &twice, j);
            }
        }
        JUNK(halving);
        JUNK(z);
        half_multiply(outputs[trial], &x, &y, &halving.area);
        CHECK(memcmp(outputs[trial]->w, wanted.w, sizeof z.w) == 0 && INTACT(halving));
    }
    return 1;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    RUN(positions);
#ifdef BIKE_HAS_MAKE_DISTINCT
    RUN(distinct);
#endif
    RUN(products);
    RUN(errors);
    RUN(weight);
    RUN(counters);
    RUN(permutations);
    RUN(halves);
    return 0;
}
