/* PRF (equation 4.3) and SamplePolyCBD (Algorithm 8). A coefficient of width eta comes from a field
 * of 2 eta bits. With the upper eta bits inverted, the field has coefficient + eta ones. */
#include "bit_fields.h"
#include "fips202.h"
#include "kernels.h"
#include "ntt.h"
#include "shake_streams.h"

#define NOISE_BYTES(eta) (64 * (eta))

/* Width 2 needs one block, and width 3 needs two. */
static size_t take_bytes(void *context, size_t nonce, size_t done, const uint8_t *block) {
    sampler *const s = context;

    if (MLKEM_ETA1 == 2 || nonce >= s->ntts) {
        memcpy(s->noise_bytes[nonce], block, NOISE_BYTES(2));
    } else if (done == 0) {
        memcpy(s->noise_bytes[nonce], block, SHAKE256_RATE);
        return SHAKE256_RATE;
    } else {
        memcpy(s->noise_bytes[nonce] + done, block, NOISE_BYTES(3) - SHAKE256_RATE);
    }
    return NOISE_BYTES(MLKEM_ETA1);
}

void noise_begin(sampler *s, const uint8_t seed[MLKEM_SEED_BYTES], unsigned ntts, unsigned total) {
    static const uint16_t nonces[] = {0, 1, 2, 3, 4, 5, 6, 7, 8};

    s->ntts = ntts;
    read_shake_streams(&(shake_streams){.rate = SHAKE256_RATE,
                                        .seed = seed,
                                        .seed_bytes = MLKEM_SEED_BYTES,
                                        .nonces = nonces,
                                        .nonce_bytes = 1,
                                        .count = total,
                                        .read = take_bytes,
                                        .context = s,
                                        .goal = NOISE_BYTES(MLKEM_ETA1)});
}

/* Fields n to n + 15, one in each byte. */
NEON_INLINE uint8x16_t load_fields(const uint8_t *bytes, size_t n, unsigned eta) {
    if (eta == 2) {
        const uint8x8_t both = vld1_u8(bytes + n / 2), unused = {0};
        return vzip1q_u8(vcombine_u8(both & 15, unused), vcombine_u8(both >> 4, unused));
    }
    return vuzp1q_u8((uint8x16_t)load_octet(bytes, n, 2 * eta),
                     (uint8x16_t)load_octet(bytes, n + 8, 2 * eta));
}

/* Sets f to the noise, or adds the noise to it. */
NEON_INLINE void put_noise(poly *f, const uint8_t *bytes, unsigned eta, int add) {
#pragma GCC unroll 4
    for (size_t n = 0; n < MLKEM_N; n += 16) {
        const uint8x16_t fields = load_fields(bytes, n, eta) ^ (uint8_t)(((1u << eta) - 1) << eta);
        const int8x16_t noise = (int8x16_t)vcntq_u8(fields) - (int8_t)eta;
        const int16x8_t zeros = {0};

        vst1q_s16(&f->c[n], vaddw_s8(add ? vld1q_s16(&f->c[n]) : zeros, vget_low_s8(noise)));
        vst1q_s16(&f->c[n + 8], vaddw_high_s8(add ? vld1q_s16(&f->c[n + 8]) : zeros, noise));
    }
}

void noise_ntt(poly *f, sampler *s, unsigned nonce) {
    put_noise(f, s->noise_bytes[nonce], MLKEM_ETA1, 0);
    ntt(f, f);
}

void noise_add(poly *f, sampler *s, unsigned nonce) {
    put_noise(f, s->noise_bytes[nonce], MLKEM_ETA2, 1);
}
