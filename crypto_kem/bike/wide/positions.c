/* Turns a list of positions into a polynomial. Every entry meets every byte, so that no address
 * depends on the list, but one look_up() does so for a group of four entries.
 *
 * A subset of the group is a number below 16, with a bit for each entry. The polynomial is cut
 * into tiles of TILE vectors. For each byte of a tile, the index is the subset that falls on that
 * byte of any tile. Each tile has a table, which maps a subset to the bits of those of its
 * entries that lie in this tile. */
#include "ct.h"
#include "kernels.h"

#define GROUP 4
#define TILE 8
#define TILES BIKE_CEIL(VECTORS, TILE)
#define TILE_SETS BIKE_CEIL(TILES, VECTOR_BYTES)

typedef struct {
    byte_vector bits;    /* the table for a tile that holds the whole group */
    byte_vector in_byte; /* byte n is the subset in byte n of any vector */
    uint64_t in_vector;  /* byte j is the subset in vector j of any tile */
    union {
        byte_vector v[TILE_SETS];
        uint8_t of[TILES];
    } in_tile;
} group;

/* All ones in the bytes where a and b are equal. On AVX-512, Clang would use the comparison as the
 * mask of a load, which then reads only the bytes that the secret selects. */
INLINE byte_vector equal_bytes(byte_vector a, byte_vector b) {
    byte_vector equal = (byte_vector)(a == b);

#if defined(__clang__) && VECTOR_WORDS == 8
    __asm__("" : "+v"(equal));
#endif
    return equal;
}

/* An entry that is not below r gets no bit, so it does not matter where it falls. */
INLINE void add_entry(group *g, uint32_t member, uint32_t p) {
    const byte_vector n = byte_numbers(), subset = each_byte(member);
    const uint32_t inside = ct_negative((int32_t)(~p & (p - BIKE_R)));
    const byte_vector tile = each_byte(p / (TILE * VECTOR_BITS));

    g->bits |= each_byte((inside & 1) << p % 8) & (byte_vector)((n & subset) == subset);
    g->in_byte |= subset & equal_bytes(n, each_byte(p / 8 % VECTOR_BYTES));
    g->in_vector |= (uint64_t)member << p / VECTOR_BITS % TILE * 8;
    UNROLLED for (uint32_t i = 0; i < TILE_SETS; i++) {
        g->in_tile.v[i] |= subset & equal_bytes(n + each_byte(i * VECTOR_BYTES), tile);
    }
}

INLINE void add_to_tile(vector *tile, size_t vectors, const group *g, uint32_t subset,
                        const byte_vector indices[TILE]) {
    const byte_vector table = look_up(g->bits, byte_numbers() & each_byte(subset));

    UNROLLED for (size_t j = 0; j < vectors; j++) {
        tile[j] |= (vector)look_up(table, indices[j]);
    }
}

void set_positions(poly *out, const uint32_t *list, size_t count, uint32_t first) {
    memset(out, 0, sizeof *out);
    for (size_t i = 0; i < count; i += GROUP) {
        group g = {0};
        byte_vector indices[TILE];

        UNROLLED for (size_t k = 0; k < GROUP; k++) {
            add_entry(&g, 1u << k, i + k < count ? list[i + k] - first : BIKE_R);
        }
        UNROLLED for (uint32_t j = 0; j < TILE; j++) {
            indices[j] = g.in_byte & look_up((byte_vector)each_word(g.in_vector), each_byte(j));
        }
        for (size_t t = 0; t < VECTORS / TILE; t++) {
            add_to_tile(out->v + TILE * t, TILE, &g, g.in_tile.of[t], indices);
        }
        add_to_tile(out->v + VECTORS / TILE * TILE, VECTORS % TILE, &g, g.in_tile.of[TILES - 1],
                    indices);
    }
}
