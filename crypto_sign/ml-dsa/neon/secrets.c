/* The secret vectors and the mask, from four streams at a time. */
#include "ct.h"
#include "fips202.h"
#include "keep_lanes.h"
#include "lanes.h"
#include "shake_streams.h"

/* Algorithm 15 accepts the half-bytes below this. */
#define HALF_BYTE_LIMIT (MLDSA_ETA == 2 ? 15 : 9)
#define BLOCK_OCTETS (SHAKE256_RATE / 4)

/* Reads the streams that are numbered from `first`, of which there are at most k + l. */
static void read_numbered(poly *out, const uint8_t *seed, size_t first, size_t count,
                          shake_reader *read, size_t goal) {
    uint16_t nonces[K + L];

    for (size_t i = 0; i < count; i++) {
        nonces[i] = (uint16_t)(first + i);
    }
    read_shake_streams(&(shake_streams){.rate = SHAKE256_RATE,
                                        .seed = seed,
                                        .seed_bytes = MLDSA_PRIVATE_SEED_BYTES,
                                        .nonces = nonces,
                                        .nonce_bytes = 2,
                                        .count = count,
                                        .read = read,
                                        .context = out,
                                        .goal = goal});
}

NEON_INLINE uint16x8_t half_bytes(const uint8_t *block, size_t octet) {
    const uint8x8_t both = vld1_u8(block + 4 * octet);

    return vmovl_u8(vzip1_u8(both & 15, both >> 4));
}

/* eta - (b mod 5), or eta - b. TBL selects among registers, so b is not an address. */
NEON_INLINE int16x8_t coefficients_of(uint16x8_t b) {
    const int8x16_t table = {2, 1, 0, -1, -2, 2, 1, 0, -1, -2, 2, 1, 0, -1, -2};

    return MLDSA_ETA == 2 ? vmovl_s8(vqtbl1_s8(table, vmovn_u16(b))) : MLDSA_ETA - (int16x8_t)b;
}

static size_t take_secret(void *polys, size_t number, size_t done, const uint8_t *block) {
    poly *const s = (poly *)polys + number;
    uint16_t tallies[BLOCK_OCTETS];

    for (size_t i = 0; i < BLOCK_OCTETS; i++) {
        tallies[i] = tally_below(half_bytes(block, i), HALF_BYTE_LIMIT);
    }
    /* A rejected half-byte is never used, and says nothing about the others. */
    crypto_declassify(tallies, sizeof tallies);
    for (size_t i = 0; i < BLOCK_OCTETS && done < N; i++) {
        const int16x8_t kept = coefficients_of(keep_lanes(half_bytes(block, i), tallies[i]));

        if (done + 8 <= N) {
            put(s, done, vmovl_s16(vget_low_s16(kept)));
            put(s, done + 4, vmovl_high_s16(kept));
        } else {
            for (size_t n = done; n < N; n++) {
                s->at[n] = kept[n - done];
            }
        }
        done += kept_count(tallies[i]);
    }
    return done;
}

void sample_secrets(poly *s, const uint8_t *rho_prime, size_t first, size_t count) {
    read_numbered(s, rho_prime, first, count, take_secret, N);
}

/* The packed mask gathers at the end of its polynomial, which unpack_z() allows. */
static size_t take_mask(void *polys, size_t number, size_t done, const uint8_t *block) {
    poly *const y = (poly *)polys + number;
    uint8_t *const packed = (uint8_t *)(y + 1) - MLDSA_Z_BYTES;

    if (done + SHAKE256_RATE < MLDSA_Z_BYTES) {
        memcpy(packed + done, block, SHAKE256_RATE);
    } else {
        memcpy(packed + done, block, MLDSA_Z_BYTES % SHAKE256_RATE);
        unpack_z(y, packed);
    }
    return done + SHAKE256_RATE;
}

void sample_masks(poly *y, const uint8_t *rho_second, size_t kappa, size_t count) {
    read_numbered(y, rho_second, kappa, count, take_mask, MLDSA_Z_BYTES);
}
