/* Four hashes of the SHAKE sets at once: two in vector lanes and two in general registers. On
 * AArch64, a state's lanes are plain little-endian words. */
#include "shake/block.h"
#include "shake256x4.h"

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 25")

INLINE uint64_t *lane_of(keccakx4_state *states, size_t way, size_t lane) {
    return way < 2 ? &states->single[way][lane] : &states->paired[lane][way - 2];
}

/* F of `first` if `second` is NULL, and otherwise H of the two. */
INLINE void hash(const slh_hasher *hasher, slh_node *out,
                 uint64_t address[SLH_WAYS][SLH_ADDRESS_LANES], const slh_node *first,
                 const slh_node *second) {
    keccakx4_state states;

    UNROLL
    for (size_t lane = 0; lane < KECCAKF1600_LANES; lane++) {
        UNROLL
        for (size_t way = 0; way < SLH_WAYS; way++) {
            uint64_t value = 0;

            if (lane < ADDRESS) {
                value = hasher->block[lane];
            } else if (lane < FIRST_NODE) {
                value = address[way][lane - ADDRESS];
            } else if (lane < SECOND_NODE) {
                value = first[way].lanes[lane - FIRST_NODE];
            } else if (second != NULL && lane < AFTER_NODES) {
                value = second[way].lanes[lane - SECOND_NODE];
            } else if (lane == (second != NULL ? AFTER_NODES : SECOND_NODE)) {
                value = SHAKE_SUFFIX;
            }
            *lane_of(&states, way, lane) = value | (lane == LAST_LANE ? LAST_PADDING_BIT : 0);
        }
    }
    KeccakF1600x4_StatePermute(&states);
    UNROLL
    for (size_t way = 0; way < SLH_WAYS; way++) {
        UNROLL
        for (size_t lane = 0; lane < SLH_NODE_LANES; lane++) {
            out[way].lanes[lane] = *lane_of(&states, way, lane);
        }
    }
}

INLINE void encode(uint64_t address[SLH_WAYS][SLH_ADDRESS_LANES], const slh_address *at) {
    for (size_t way = 0; way < SLH_WAYS; way++) {
        slh_address_lanes(address[way], &at[way]);
    }
}

void slh_chains(slh_hasher *hasher, slh_node *nodes, const slh_address *at, uint32_t steps) {
    uint64_t address[SLH_WAYS][SLH_ADDRESS_LANES];

    encode(address, at);
    for (; steps > 0; steps--) {
        hash(hasher, nodes, address, nodes, NULL);
        for (size_t way = 0; way < SLH_WAYS; way++) {
            address[way][INDEX_LANE - ADDRESS] += UINT64_C(1) << 56;
        }
    }
}

void slh_pairs(slh_hasher *hasher, slh_node *parents, const slh_address *at, const slh_node *left,
               const slh_node *right) {
    uint64_t address[SLH_WAYS][SLH_ADDRESS_LANES];

    encode(address, at);
    hash(hasher, parents, address, left, right);
}
