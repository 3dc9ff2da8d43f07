/* SampleNTT (Algorithm 7) for the whole matrix, which is public. */
#include "fips202.h"
#include "keep_lanes.h"
#include "kernels.h"
#include "shake_streams.h"

#define CANDIDATE_BITS 12
#define ENTRIES (MLKEM_K * MLKEM_K)

static size_t take_coefficients(void *entries, size_t entry, size_t done, const uint8_t *block) {
    uint16_t *const c = (uint16_t *)((poly *)entries + entry);

    /* A vector's eight candidates take as many bytes as one candidate has bits. */
#pragma GCC unroll 14
    for (size_t at = 0; at < SHAKE128_RATE; at += CANDIDATE_BITS) {
        const uint16x8_t candidates = octet_of(vld1q_u8(block + at), CANDIDATE_BITS);
        const uint16_t tally = tally_below(candidates, MLKEM_Q);
        const uint16x8_t kept = keep_lanes(candidates, tally);

        if (__builtin_expect(done + 8 <= MLKEM_N, 1)) {
            vst1q_u16(c + done, kept);
        } else if (done < MLKEM_N) {
            /* The entry's last vector keeps its first `filled` lanes, and takes the rest. */
            const uint8_t filled = (uint8_t)(done + 8 - MLKEM_N);
            uint8_t *const last = (uint8_t *)(c + MLKEM_N - 8);

            vst1q_u8(last, vqtbx1q_u8(vld1q_u8(last), (uint8x16_t)kept,
                                      byte_numbers() - (uint8_t)(2 * filled)));
        } else {
            break;
        }
        done += kept_count(tally);
    }
    return done;
}

void matrix_begin(sampler *s, const uint8_t rho[MLKEM_SEED_BYTES], int transposed) {
    uint16_t nonces[ENTRIES];

    for (unsigned i = 0; i < MLKEM_K; i++) {
        for (unsigned j = 0; j < MLKEM_K; j++) {
            nonces[MLKEM_K * i + j] = (uint16_t)(transposed ? j << 8 | i : i << 8 | j);
        }
    }
    read_shake_streams(&(shake_streams){.rate = SHAKE128_RATE,
                                        .seed = rho,
                                        .seed_bytes = MLKEM_SEED_BYTES,
                                        .nonces = nonces,
                                        .nonce_bytes = 2,
                                        .count = ENTRIES,
                                        .read = take_coefficients,
                                        .context = s->matrix,
                                        .goal = MLKEM_N});
}

const poly *matrix_row(sampler *s, unsigned i) {
    return s->matrix[i];
}
