/* The functions of hashes.h against the reference's, with every field and node at its extremes and
 * at random. A different address in each way shows that no way sees another's. */
#include "check.h"
#include "fips202.h"
#include "hashes.h"
#include "ref/hashes.c"

enum { ZEROS, ONES, TRIALS = 8 }; /* The later trials are random. */

static struct {
    uint8_t pk_seed[n], nodes[SLH_WAYS][2 * n];
    slh_address at[SLH_WAYS];
} in;
static slh_hasher hasher;
static slh_node left[SLH_WAYS], right[SLH_WAYS];

static void draw(uint32_t trial) {
    if (trial <= ONES) {
        memset(&in, trial == ONES ? 0xFF : 0, sizeof in);
    } else {
        shake128((uint8_t *)&in, sizeof in, (const uint8_t *)&trial, sizeof trial);
    }
    slh_hasher_init(&hasher, in.pk_seed);
    for (size_t way = 0; way < SLH_WAYS; way++) {
        slh_node_load(&left[way], in.nodes[way]);
        slh_node_load(&right[way], in.nodes[way] + n);
    }
}

static ADRS plain(const slh_address *at) {
    ADRS adrs = {{0}};

    setLayerAddress(adrs, at->layer);
    setTreeAddress(adrs, at->tree);
    setTypeAndClear(adrs, at->type);
    setKeyPairAddress(adrs, at->key_pair);
    setTreeHeight(adrs, at->level);
    setTreeIndex(adrs, at->index);
    return adrs;
}

static int holds(const slh_node *node, const uint8_t *expected) {
    uint8_t bytes[n];

    slh_node_store(bytes, node);
    return memcmp(bytes, expected, n) == 0;
}

static int chains_agree(uint32_t steps) {
    slh_node single = left[0];

    slh_chain(&hasher, &single, in.at, steps);
    slh_chains(&hasher, left, in.at, steps);
    for (size_t way = 0; way < SLH_WAYS; way++) {
        ADRS adrs = plain(&in.at[way]);

        for (uint32_t step = 0; step < steps; step++) {
            setHashAddress(adrs, in.at[way].index + step);
            F(in.nodes[way], in.pk_seed, adrs, in.nodes[way]);
        }
        CHECK(holds(&left[way], in.nodes[way]));
    }
    return holds(&single, in.nodes[0]);
}

static int test_chains(void) {
    for (uint32_t first = 0; first < SLH_W; first++) {
        for (uint32_t steps = 0; first + steps < SLH_W; steps++) {
            draw(steps % TRIALS);
            for (uint32_t way = 0; way < SLH_WAYS; way++) {
                in.at[way].index = first >> way;
            }
            CHECK(chains_agree(steps));
        }
    }
    return 1;
}

/* F follows H, to show that H leaves the hasher as it was. It has an index of all 32 bits. */
static int test_pairs(void) {
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        slh_node single;

        draw(trial);
        slh_pair(&hasher, &single, in.at, left, right);
        slh_pairs(&hasher, right, in.at, left, right);
        for (size_t way = 0; way < SLH_WAYS; way++) {
            uint8_t expected[n];

            H(expected, in.pk_seed, plain(&in.at[way]), in.nodes[way], in.nodes[way] + n);
            CHECK(holds(&right[way], expected) && (way > 0 || holds(&single, expected)));
        }
        CHECK(chains_agree(1));
    }
    return 1;
}

static int test_lists(void) {
    static uint8_t nodes[SLH_LEN * n];

    for (uint32_t count = 1; count <= SLH_LEN; count++) {
        uint8_t expected[n];
        slh_stream list;

        draw(count % TRIALS);
        memcpy(nodes + (count - 1) * n, in.nodes[0], n);
        slh_list_begin(&hasher, &list, in.at);
        for (uint32_t i = 0; i < count; i++) {
            slh_node_load(left, nodes + i * n);
            slh_list_add(&list, left);
        }
        slh_list_end(&list, left);
        T(expected, in.pk_seed, plain(in.at), nodes, count);
        CHECK(holds(left, expected));
    }
    return 1;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    RUN(chains);
    RUN(pairs);
    RUN(lists);
    return 0;
}
