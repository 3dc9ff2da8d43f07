/* From positions to a polynomial: every entry meets every word.
 *
 * UMLAL selects and adds in one instruction. It makes 2^b from two factors of 32 bits, so b must
 * stay below 63, and a lane holds a limb of 56 bits until it is stored. The entries are distinct,
 * and so nothing carries. */
#include "kernels.h"
#include "vectors.h"

#define LIMB_BITS 56
#define TILE 16 /* vectors in registers, of two limbs each */

/* The entry's bit is in this vector of limbs. It is 2^scale times this bit of two words. */
typedef struct {
    uint16_t vector;
    uint8_t bit, scale;
} place;

/* p is taken mod 2^17, where the quotient is exact and no negative p lands in the polynomial. */
static place place_of(uint32_t p) {
    p &= 0x1FFFF;
    const uint32_t limb = (uint32_t)(p * ((UINT64_C(1) << 32) / LIMB_BITS + 1) >> 32);
    const uint32_t bit = p - LIMB_BITS * limb;

    return (place){(uint16_t)(limb / 2), (uint8_t)(limb % 2 * 32 + bit / 2),
                   (uint8_t)(bit - bit / 2)};
}

static void fill_tile(uint64_t limbs[2 * TILE], const place *places, size_t count, uint32_t start) {
    uint64x2_t sums[TILE];
    uint32x4_t numbers[TILE / 4];

    UNROLLED for (uint32_t i = 0; i < TILE; i++) {
        sums[i] = vdupq_n_u64(0);
        numbers[i / 4] = (uint32x4_t){0, 1, 2, 3} + (start + i / 4 * 4);
    }
    for (size_t j = 0; j < count; j++) {
        const uint32x2_t seed = vcreate_u32(UINT64_C(1) << places[j].bit);
        const uint32x4_t scale = vdupq_n_u32(1u << places[j].scale);
        const uint32x4_t vector = vdupq_n_u32(places[j].vector);

        UNROLLED for (size_t i = 0; i < TILE; i += 4) {
            const uint32x4_t chosen = vceqq_u32(vector, numbers[i / 4]) & scale;

            sums[i] = vmlal_laneq_u32(sums[i], seed, chosen, 0);
            sums[i + 1] = vmlal_laneq_u32(sums[i + 1], seed, chosen, 1);
            sums[i + 2] = vmlal_laneq_u32(sums[i + 2], seed, chosen, 2);
            sums[i + 3] = vmlal_laneq_u32(sums[i + 3], seed, chosen, 3);
        }
    }
    UNROLLED for (size_t i = 0; i < TILE; i++) {
        vst1q_u64(limbs + 2 * i, sums[i]);
    }
}

void set_positions(poly *out, const uint32_t *list, size_t count, uint32_t first) {
    place places[BIKE_T];
    _Alignas(16) uint64_t limbs[2 * TILE];

    for (size_t j = 0; j < count; j++) {
        places[j] = place_of(list[j] - first);
    }
    /* Eight limbs make seven words. */
    for (size_t word = 0, limb = 0; word < 2 * VECTORS; limb += 8) {
        const uint64_t *const eight = limbs + limb % (2 * TILE);

        if (eight == limbs) {
            fill_tile(limbs, places, count, (uint32_t)limb / 2);
        }
        for (size_t i = 0; i < 7 && word < 2 * VECTORS; i++) {
            out->d[word++] = eight[i] >> 8 * i | eight[i + 1] << (LIMB_BITS - 8 * i);
        }
    }
    trim(out);
}
