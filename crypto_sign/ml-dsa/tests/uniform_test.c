/* The samplers of ../opt/uniform.h on blocks that no known seed gives, and in m4fstack the kernels
 * of ../small/narrow.h at their bounds. */
#include "check.h"
#include "montgomery.h"
#include "operands.h"
#include "rounding.h"
#include "uniform.h"
#ifdef MLDSA_SMALL
#include "narrow.h"
#endif

enum { CANDIDATES = SHAKE128_RATE / 3 };

static uint64_t state[KECCAKF1600_LANES];
static poly entry, v, w, wanted;

/* Makes a block in which about `bad` candidates of 4 are rejected. Puts the others into `entry`
 * from `done` on, and returns where they end. */
static size_t craft_block(size_t done, uint32_t bad) {
    memset(state, 0, sizeof state);
    memset(&entry, 0, sizeof entry);
    for (unsigned int i = 0; i < CANDIDATES; i++) {
        const uint32_t good[] = {0, Q - 1, random_word() % Q, random_word() % Q};
        const uint32_t rejected[] = {Q, (1 << 23) - 1};
        const uint32_t value =
            random_word() % 4 < bad ? rejected[random_word() % 2] : good[random_word() % 4];
        const uint32_t with_spare_bit = value | random_word() << 23;

        KeccakF1600_StateXORBytes(state, (const uint8_t *)&with_spare_bit, 3 * i, 3);
        if (value < Q && done < N) {
            entry.at[done++] = (int32_t)value;
        }
    }
    return done;
}

/* Starts w within the limit, and works out what adding the products must give. */
static void prepare_products(int pattern, int32_t limit) {
    fill(&v, pattern, HAT_BOUND - 1);
    fill(&w, EITHER_LIMIT, limit);
    for (size_t n = 0; n < N; n++) {
        wanted.at[n] = w.at[n] + montgomery((int64_t)entry.at[n] * v.at[n]);
    }
}

static int test_blocks(void) {
    struct {
        poly a;
        int32_t after;
    } out;

    for (size_t trial = 0; trial < 2 * N; trial++) {
        const size_t done = trial / 2, end = craft_block(done, trial % 2 ? 1 + done % 4 : 0);

        memset(&out, 0, sizeof out);
        CHECK(take_coefficients(state, done, &out.a) == end);
        CHECK(memcmp(&out.a, &entry, sizeof entry) == 0 && out.after == 0);

        prepare_products(done % PATTERNS, PRODUCT_BOUND - Q);
        out.a = w;
        CHECK(take_products(state, done, &out.a, &v) == end);
        CHECK(congruent(out.a.at, wanted.at) && within(&out.a, PRODUCT_BOUND - 1) &&
              out.after == 0);
    }
    return 1;
}

#ifdef MLDSA_SMALL
static narrow_poly narrow __attribute__((aligned(4)));

static void store_exactly(const poly *a) {
    for (size_t n = 0; n < N; n++) {
        memcpy(narrow.at[n], &a->at[n], sizeof narrow.at[n]);
    }
}

static int test_narrow_products(void) {
    for (size_t trial = 0; trial < 2 * N; trial++) {
        const size_t done = trial / 2, end = craft_block(done, trial % 2 ? 1 + done % 4 : 0);

        prepare_products(done % PATTERNS, (1 << 23) - 1);
        store_exactly(&w);
        CHECK(take_narrow_products(state, done, &narrow, &v) == end);
        from_narrow(&w, &narrow);
        CHECK(congruent(w.at, wanted.at));
    }
    for (int pattern = 0; pattern < PATTERNS; pattern++) {
        fill(&v, pattern, HAT_BOUND - 1);
        to_narrow(&narrow, &v);
        from_narrow(&w, &narrow);
        CHECK(congruent(w.at, v.at) && within(&w, Q / 100 * 51));

        fill(&w, EITHER_LIMIT, (1 << 23) - 1);
        store_exactly(&w);
        multiply(&wanted, &w, &v);
        multiply_narrow(&narrow, &v);
        from_narrow(&w, &narrow);
        CHECK(congruent(w.at, wanted.at));
    }
    return 1;
}

static int test_narrow_checks(void) {
    for (size_t trial = 0; trial < 4 * N; trial++) {
        const int32_t inside = trial & 1, sign = trial & 2 ? -1 : 1;

        fill(&v, EITHER_LIMIT, 1023);
        w = v;
        w.at[trial / 4] += sign * (MLDSA_GAMMA2 - MLDSA_BETA - inside);
        store_exactly(&w);
        CHECK((subtract_narrow_cs2(&narrow, &v) == 0) == inside);
    }
    for (int pattern = 0; pattern < PATTERNS; pattern++) {
        hint_bits h;

        fill(&w, pattern, PLAIN_BOUND);
        fill(&v, RANDOM, MLDSA_TAU << (MLDSA_D - 1));
        store_exactly(&w);
        CHECK(make_narrow_hints((hint_bits *)&narrow, &narrow, &v) == make_hints(&h, &w, &v));
        CHECK(memcmp(&narrow, &h, sizeof h) == 0);
    }
    return 1;
}
#endif

int main(void) {
    hal_setup(CLOCK_FAST);
#ifdef MLDSA_SMALL
    RUN(narrow_products);
    RUN(narrow_checks);
#endif
    RUN(blocks);
    return 0;
}
