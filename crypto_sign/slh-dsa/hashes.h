/* The contract between the scheme's logic and a backend: F, H and T under one PK.seed (section 11).
 * PRF is F of SK.seed. All nodes may be secret, and addresses and counts are public. The functions
 * leave secrets in the hasher and on the stack, of which they use less than SLH_STACK_BYTES
 * together with the logic.
 *
 * A backend.h defines that constant and SLH_LOG_WAYS. A "way" is one of the hashes that the backend
 * computes side by side. */
#ifndef SLH_HASHES_H
#define SLH_HASHES_H

#include <string.h>

#include "address.h"
#include "backend.h"
#include "keccakf1600.h"
#include "stream.h"

#define SLH_WAYS (1 << SLH_LOG_WAYS)
#define SLH_NODE_LANES (SLH_N / 8)

/* With SHA-2 this holds a node's bytes. With SHAKE it holds lanes in the form that the core's
 * Keccak state has them, so that a hash's output is the next one's input without conversion. */
typedef struct {
    uint64_t lanes[SLH_NODE_LANES];
} slh_node;

#if SLH_SHA2
typedef struct {
    uint32_t seeded[8];       /* SHA-256's hash value after the block that holds PK.seed */
    SLH_SHA(ctx) seeded_long; /* the same for the hash of H and T */
} slh_hasher;
#else
typedef struct {
    uint64_t block[KECCAKF1600_LANES]; /* the padded input of F, as a Keccak state */
    uint64_t suffix;                   /* the lane with which padding begins */
} slh_hasher;
#endif

#define slh_node_load SLH_NAME(node_load)
#define slh_node_store SLH_NAME(node_store)
#define slh_hasher_init SLH_NAME(hasher_init)
#define slh_chain SLH_NAME(chain)
#define slh_pair SLH_NAME(pair)
#define slh_list_begin SLH_NAME(list_begin)

void slh_node_load(slh_node *node, const uint8_t bytes[SLH_N]);
void slh_node_store(uint8_t bytes[SLH_N], const slh_node *node);

void slh_hasher_init(slh_hasher *hasher, const uint8_t pk_seed[SLH_N]);

/* Applies F `steps` times (Algorithm 5), at the address's index and those after it. Either steps <=
 * 1, or index + steps < SLH_W. */
void slh_chain(slh_hasher *hasher, slh_node *node, const slh_address *at, uint32_t steps);

/* parent = H(left || right). It may be either of them. */
void slh_pair(slh_hasher *hasher, slh_node *parent, const slh_address *at, const slh_node *left,
              const slh_node *right);

/* T of a list of nodes: begin, add each, and end. */
void slh_list_begin(const slh_hasher *hasher, slh_stream *list, const slh_address *at);

static inline void slh_list_add(slh_stream *list, const slh_node *node) {
    uint8_t bytes[SLH_N];

    slh_node_store(bytes, node);
    slh_stream_absorb(list, bytes, SLH_N);
}

static inline void slh_list_end(slh_stream *list, slh_node *node) {
    uint8_t bytes[SLH_N];

    slh_stream_finish(list, bytes, SLH_N);
    slh_node_load(node, bytes);
}

/* The same as slh_chain and slh_pair, on arrays of SLH_WAYS nodes and addresses. */
#if SLH_WAYS == 1
#define slh_chains slh_chain
#define slh_pairs slh_pair
#else
#if SLH_SHA2
#define slh_chains SLH_HASH_NAME(sha256_chains)
#define slh_pairs SLH_HASH_NAME(SLH_SHA(_pairs))
#else
#define slh_chains SLH_HASH_NAME(shake256_chains)
#define slh_pairs SLH_HASH_NAME(shake256_pairs)
#endif
void slh_chains(slh_hasher *hasher, slh_node *nodes, const slh_address *at, uint32_t steps);
void slh_pairs(slh_hasher *hasher, slh_node *parents, const slh_address *at, const slh_node *left,
               const slh_node *right);
#endif

#endif
