/* The public matrix A, by RejNTTPoly (Algorithm 30) on four streams at a time. */
#include "byte_order.h"
#include "ct.h"
#include "fips202.h"
#include "lanes.h"
#include "products.h"
#include "shake_streams.h"

#define CANDIDATE_BYTES 3
#define CANDIDATE_MASK 0x7FFFFF

/* The fewest rows whose entries fill all four Keccak states. */
#define ROWS (L % 4 == 0 ? 1 : 4)

/* The rows lie between the logic's frames and those of dot_add(), so its wipe would not reach. */
CT_DEFINE_STACK_WIPE(wipe_below_rows, MLDSA_KERNEL_STACK)

/* Only one candidate in 1,023 is rejected. So whole vectors are stored unchecked, and the block is
 * read again one candidate at a time if any of them was too large. */
static size_t take_coefficients(void *entries, size_t entry, size_t done, const uint8_t *block) {
    poly *const a = (poly *)entries + entry;
    int32x4_t largest = {0};
    size_t taken = 0;

#pragma GCC unroll 14
    for (; taken < SHAKE128_RATE / CANDIDATE_BYTES; taken += 4) {
        if (done + taken + 4 > N) {
            break;
        }
        const uint8x16_t window = vld1q_u8(block + CANDIDATE_BYTES * taken);
        const int32x4_t x = (int32x4_t)quad_of(window, 0, 8 * CANDIDATE_BYTES) & CANDIDATE_MASK;

        largest = vmaxq_s32(largest, x);
        put(a, done + taken, x);
    }
    if (vmaxvq_s32(largest) >= Q) {
        taken = 0;
    }
    done += taken;
    for (size_t at = CANDIDATE_BYTES * taken; at < SHAKE128_RATE && done < N;
         at += CANDIDATE_BYTES) {
        a->at[done] = (int32_t)(load_le32(block + at) & CANDIDATE_MASK);
        done += a->at[done] < Q;
    }
    return done;
}

static void sample_rows(poly rows[][L], const uint8_t *rho, size_t first, size_t count) {
    uint16_t nonces[K * L];

    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < L; j++) {
            nonces[L * i + j] = (uint16_t)((first + i) << 8 | j);
        }
    }
    read_shake_streams(&(shake_streams){.rate = SHAKE128_RATE,
                                        .seed = rho,
                                        .seed_bytes = MLDSA_SEED_BYTES,
                                        .nonces = nonces,
                                        .nonce_bytes = 2,
                                        .count = L * count,
                                        .read = take_coefficients,
                                        .context = rows,
                                        .goal = N});
}

void sample_matrix(poly a[K][L], const uint8_t *rho) {
    sample_rows(a, rho, 0, K);
}

void matrix_multiply_add(poly *w, const uint8_t *rho, size_t first, const poly v[L]) {
    poly rows[ROWS][L];

    for (size_t done = 0; done < MLDSA_BATCH; done += ROWS) {
        const size_t count = MLDSA_BATCH - done < ROWS ? MLDSA_BATCH - done : ROWS;

        sample_rows(rows, rho, first + done, count);
        for (size_t i = 0; i < count; i++) {
            dot_add(&w[done + i], rows[i], v);
        }
    }
    wipe_below_rows();
    __asm__ volatile(""); /* a tail call would release the rows first, and wipe in their place */
}
