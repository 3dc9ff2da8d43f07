/* High and low bits, and hints (FIPS 204, section 7.4). */
#include "ct.h"
#include "plain.h"

/* Algorithm 35. */
void Power2Round(int32_t *r1, int32_t *r0, int32_t r) {
    *r1 = (r + (1 << (MLDSA_D - 1)) - 1) >> MLDSA_D;
    *r0 = mod_q(r - (*r1 << MLDSA_D));
}

/* Algorithm 36. In place of a division, it takes 2 gamma2 off for as long as r exceeds gamma2. */
void Decompose(int32_t *r1, int32_t *r0, int32_t r) {
    uint32_t quotient = 0;

    for (int step = 0; step < MLDSA_W1_VALUES; step++) {
        const uint32_t exceeds = ct_negative(MLDSA_GAMMA2 - r);
        r -= (int32_t)(exceeds & 2 * MLDSA_GAMMA2);
        quotient += exceeds & 1;
    }
    const uint32_t wraps = ~ct_nonzero(quotient ^ MLDSA_W1_VALUES); /* r+ - r0 = q - 1 */
    *r1 = (int32_t)(quotient & ~wraps);
    *r0 = mod_q(r - (int32_t)(wraps & 1));
}

/* Algorithm 37. */
int32_t HighBits(int32_t r) {
    int32_t r1, r0;

    Decompose(&r1, &r0, r);
    return r1;
}

/* Algorithm 38. */
int32_t LowBits(int32_t r) {
    int32_t r1, r0;

    Decompose(&r1, &r0, r);
    return r0;
}

/* Algorithm 39. */
int32_t MakeHint(int32_t z, int32_t r) {
    return (int32_t)(ct_nonzero((uint32_t)(HighBits(r) ^ HighBits(mod_q(r + z)))) & 1);
}

/* Algorithm 40. Only verification uses it, on public values. */
int32_t UseHint(int32_t h, int32_t r) {
    const int32_t m = MLDSA_W1_VALUES;
    int32_t r1, r0;

    Decompose(&r1, &r0, r);
    if (h == 1 && centred(r0) > 0) {
        return r1 == m - 1 ? 0 : r1 + 1;
    }
    if (h == 1) {
        return r1 == 0 ? m - 1 : r1 - 1;
    }
    return r1;
}
