/* The sponge of keccak_ways.h. Messages lie one after another and lanes lie side by side, so input
 * and output are transposed. A "tile" is TILE lanes of TILE ways, which is done in registers. */
#include "keccak_ways.h"

#ifdef KECCAK_WAYS
#include "ct.h"

#define SUFFIX_SHAKE 0x1f
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 8")

#ifdef __aarch64__
#include <arm_neon.h>
#define TILE 2
typedef uint64x2_t tile_row;

INLINE void transpose(tile_row rows[TILE]) {
    const tile_row first = vzip1q_u64(rows[0], rows[1]);

    rows[1] = vzip2q_u64(rows[0], rows[1]);
    rows[0] = first;
}
#else
#include <immintrin.h>
#define TILE 4
typedef __m256i tile_row;

INLINE void transpose(tile_row rows[TILE]) {
    const tile_row even01 = _mm256_unpacklo_epi64(rows[0], rows[1]);
    const tile_row odd01 = _mm256_unpackhi_epi64(rows[0], rows[1]);
    const tile_row even23 = _mm256_unpacklo_epi64(rows[2], rows[3]);
    const tile_row odd23 = _mm256_unpackhi_epi64(rows[2], rows[3]);

    rows[0] = _mm256_permute2x128_si256(even01, even23, 0x20);
    rows[1] = _mm256_permute2x128_si256(odd01, odd23, 0x20);
    rows[2] = _mm256_permute2x128_si256(even01, even23, 0x31);
    rows[3] = _mm256_permute2x128_si256(odd01, odd23, 0x31);
}
#endif

typedef tile_row any_row __attribute__((aligned(1), may_alias));
typedef uint64_t any_word __attribute__((aligned(1), may_alias));

/* A compiler that optimises for speed keeps a tile in registers. In other builds it may lie on the
 * stack, so the functions that hold tiles get a frame of their own, which their caller wipes. */
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define HOLDS_TILES static
#define wipe_tiles() ((void)0)
#else
#define HOLDS_TILES static __attribute__((noinline))
CT_DEFINE_STACK_WIPE(wipe_tiles, 2048)
#endif

/* The byte `offset` of a way's state is this many bytes into a keccak_ways. */
INLINE size_t place_of(size_t way, size_t offset) {
    return (offset / 8 * KECCAK_WAYS + way) * 8 + offset % 8;
}

void keccak_way_xor(keccak_ways *states, size_t way, const uint8_t *in, size_t offset,
                    size_t length) {
    uint8_t *const bytes = (uint8_t *)states;
    const size_t end = offset + length;

    for (; offset % 8 != 0 && offset < end; offset++) {
        bytes[place_of(way, offset)] ^= *in++;
    }
    for (; offset + 8 <= end; offset += 8, in += 8) {
        states->lane[offset / 8][way] ^= *(const any_word *)in;
    }
    for (; offset < end; offset++) {
        bytes[place_of(way, offset)] ^= *in++;
    }
}

void keccak_way_extract(const keccak_ways *states, size_t way, uint8_t *out, size_t offset,
                        size_t length) {
    const uint8_t *const bytes = (const uint8_t *)states;
    const size_t end = offset + length;

    for (; offset % 8 != 0 && offset < end; offset++) {
        *out++ = bytes[place_of(way, offset)];
    }
    for (; offset + 8 <= end; offset += 8, out += 8) {
        *(any_word *)out = states->lane[offset / 8][way];
    }
    for (; offset < end; offset++) {
        *out++ = bytes[place_of(way, offset)];
    }
}

typedef enum { ABSORB, SQUEEZE } direction;
typedef uint64_t lane_of_ways[KECCAK_WAYS];

INLINE void move_tile(direction to, lane_of_ways *lanes, size_t way, uint8_t *data, size_t stride) {
    tile_row rows[TILE];

    UNROLL
    for (size_t i = 0; i < TILE; i++) {
        rows[i] = to == ABSORB ? *(any_row *)(data + i * stride) : *(any_row *)&lanes[i][way];
    }
    transpose(rows);
    UNROLL
    for (size_t i = 0; i < TILE; i++) {
        if (to == ABSORB) {
            *(any_row *)&lanes[i][way] ^= rows[i];
        } else {
            *(any_row *)(data + i * stride) = rows[i];
        }
    }
}

INLINE void move_lanes(direction to, lane_of_ways *lanes, uint8_t *data, size_t stride,
                       size_t count) {
    for (; count >= TILE; count -= TILE, lanes += TILE, data += 8 * TILE) {
        UNROLL
        for (size_t way = 0; way < KECCAK_WAYS; way += TILE) {
            move_tile(to, lanes, way, data + way * stride, stride);
        }
    }
    for (; count > 0; count--, lanes++, data += 8) {
        UNROLL
        for (size_t way = 0; way < KECCAK_WAYS; way++) {
            if (to == ABSORB) {
                (*lanes)[way] ^= *(any_word *)(data + way * stride);
            } else {
                *(any_word *)(data + way * stride) = (*lanes)[way];
            }
        }
    }
}

/* Absorbing permutes as soon as a block is full. Squeezing waits until it needs another byte. */
INLINE void move_bytes(direction to, shake_ways *sponges, uint8_t *data, size_t stride,
                       size_t bytes) {
    keccak_ways *const states = &sponges->states;
    const size_t rate = sponges->rate;
    size_t position = sponges->position;

    while (bytes > 0) {
        if (to == SQUEEZE && position == rate) {
            keccak_ways_permute(states);
            position = 0;
        }
        size_t count = bytes < rate - position ? bytes : rate - position;

        if (position % 8 == 0 && count >= 8) {
            count -= count % 8;
            move_lanes(to, states->lane + position / 8, data, stride, count / 8);
        } else {
            count = count < 8 - position % 8 ? count : 8 - position % 8;
            for (size_t way = 0; way < KECCAK_WAYS; way++) {
                if (to == ABSORB) {
                    keccak_way_xor(states, way, data + way * stride, position, count);
                } else {
                    keccak_way_extract(states, way, data + way * stride, position, count);
                }
            }
        }
        position += count;
        data += count;
        bytes -= count;
        if (to == ABSORB && position == rate) {
            keccak_ways_permute(states);
            position = 0;
        }
    }
    sponges->position = position;
}

HOLDS_TILES void absorb(shake_ways *sponges, const uint8_t *in, size_t stride, size_t bytes) {
    move_bytes(ABSORB, sponges, (uint8_t *)in, stride, bytes);
}

HOLDS_TILES void squeeze(shake_ways *sponges, uint8_t *out, size_t stride, size_t bytes) {
    move_bytes(SQUEEZE, sponges, out, stride, bytes);
}

void shake_ways_init(shake_ways *sponges, size_t rate) {
    memset(&sponges->states, 0, sizeof sponges->states);
    sponges->rate = rate;
    sponges->position = 0;
}

void shake_ways_absorb(shake_ways *sponges, const uint8_t *in, size_t stride, size_t bytes) {
    absorb(sponges, in, stride, bytes);
    wipe_tiles();
}

/* SHAKE's suffix and the padding rule pad10*1. The next permutation is left to the squeeze. */
void shake_ways_finalize(shake_ways *sponges) {
    const size_t position = sponges->position;
    lane_of_ways *const lanes = sponges->states.lane;

    for (size_t way = 0; way < KECCAK_WAYS; way++) {
        lanes[position / 8][way] ^= (uint64_t)SUFFIX_SHAKE << position % 8 * 8;
    }
    for (size_t way = 0; way < KECCAK_WAYS; way++) {
        lanes[sponges->rate / 8 - 1][way] ^= UINT64_C(1) << 63;
    }
    sponges->position = sponges->rate;
}

void shake_ways_squeeze(uint8_t *out, size_t stride, size_t bytes, shake_ways *sponges) {
    squeeze(sponges, out, stride, bytes);
    wipe_tiles();
}
#endif
