/* From positions to a polynomial: every entry meets every word.
 *
 * UMLAL selects and adds in one instruction. It makes 2^b from two factors of 32 bits, so b must
 * stay below 63, and a lane holds a limb of 56 bits until it is stored. The entries are distinct,
 * and so nothing carries. */
#include "kernels.h"
#include "vectors.h"

#define LIMB_BITS 56
#define TILE 16 /* vectors in registers, of two limbs each */

/* An entry lies in this vector of limbs. A factor is a single bit of two words: the first one's
 * word is the limb, and the second one's is the vector's parity. */
typedef struct {
    uint16_t vector;
    uint8_t first, second;
} place;

/* In tile.S. */
#define fill_tile BIKE_NAME(fill_tile)
void fill_tile(uint64_t limbs[2 * TILE], const place *places, size_t count, uint32_t start);

/* p is taken mod 2^17, where the quotient is exact and no negative p lands in the polynomial. */
static place place_of(uint32_t p) {
    p &= 0x1FFFF;
    const uint32_t limb = (uint32_t)(p * ((UINT64_C(1) << 32) / LIMB_BITS + 1) >> 32);
    const uint32_t bit = p - LIMB_BITS * limb;

    return (place){(uint16_t)(limb / 2), (uint8_t)(limb % 2 * 32 + bit / 2),
                   (uint8_t)(limb / 2 % 2 * 32 + bit - bit / 2)};
}

void set_positions(poly *out, const uint32_t *list, size_t count, uint32_t first) {
    place places[BIKE_T + 1];
    _Alignas(16) uint64_t limbs[2 * TILE];

    for (size_t j = 0; j < count; j++) {
        places[j] = place_of(list[j] - first);
    }
    places[count] = place_of(-BIKE_R); /* which stands in for an empty list */
    /* Eight limbs make seven words. */
    for (size_t word = 0, limb = 0; word < 2 * VECTORS; limb += 8) {
        const uint64_t *const eight = limbs + limb % (2 * TILE);

        if (eight == limbs) {
            fill_tile(limbs, places, count + (count == 0), (uint32_t)limb / 2);
        }
        for (size_t i = 0; i < 7 && word < 2 * VECTORS; i++) {
            out->d[word++] = eight[i] >> 8 * i | eight[i + 1] << (LIMB_BITS - 8 * i);
        }
    }
    trim(out);
}
