/* The kernels that test a bound, on secrets at their limits, for the timing checks of
 * `pqcortex ct`. Those see only the instructions that run, and one signature meets few limits. */
#include "ct/marks.h"
#include "operands.h"

static void fill_secret(poly *a, int pattern, int32_t limit) {
    fill(a, pattern, limit);
    ct_mark_secret(a, sizeof *a);
}

int main(void) {
    static uint8_t t1[MLDSA_T1_BYTES], t0[MLDSA_T0_BYTES];
    static poly a, b;
    hint_bits h;

    protocol_begin(CLOCK_FAST);
    for (int pattern = HIGHEST; pattern < PATTERNS; pattern++) {
        fill_secret(&a, pattern, PRODUCT_BOUND - 1);
        inverse_ntt(&a);
        fill_secret(&b, pattern, 1023 << PAIR_SHIFT);
        subtract_cs2(&a, &b);
        fill_secret(&a, pattern, MLDSA_GAMMA1);
        add_cs1(&a, &b);
        norm_reaches(&a, MLDSA_GAMMA2);
        fill_secret(&a, pattern, PLAIN_BOUND);
        fill_secret(&b, pattern, MLDSA_TAU << (MLDSA_D - 1));
        make_hints(&h, &a, &b);
        pack_w1(t1, &a);
        fill_secret(&b, pattern, MLDSA_ETA);
        pack_t(t1, t0, &a, &b);
    }
    protocol_end();
    return 0;
}
