/* Each tree is computed once, and gives its part of the signature on the way. Its leaves are made
 * in the order chosen XOR 0, chosen XOR 1, chosen XOR 2 and so on, where `chosen` is the leaf that
 * signs. That leaf then comes first, and the nodes of its path follow from the bottom up, which is
 * the order of the signature. So nothing is buffered but one waiting node for each height. */
#include "trees.h"

#include "ct.h"

/* Keeps a function's frame out of its caller's, where it would lie under every other callee. */
#define OWN_FRAME static __attribute__((noinline))
#define EACH_WAY(way) for (uint32_t way = 0; way < SLH_WAYS; way++)
#define NO_WAY SLH_WAYS

OWN_FRAME void reveal(slh_signer *s, const slh_node *node) {
    uint8_t bytes[SLH_N];

    slh_node_store(bytes, node);
    if (s->out != NULL && sink_write(s->out, bytes, SLH_N) != 0) {
        s->out = NULL;
    }
}

/* The start of each way's chain, or its FORS secret, at the addresses in s->at. */
static inline void derive_secrets(slh_signer *s, uint8_t secret_type, uint8_t next_type) {
    EACH_WAY(way) {
        s->nodes[way] = s->sk_seed;
        s->at[way].type = secret_type;
    }
    slh_chains(&s->hasher, s->nodes, s->at, 1);
    EACH_WAY(way) {
        s->at[way].type = next_type;
    }
}

/* These two make leaf first + way * stride in each way. Way `signing` reveals its signature. */
static inline void fors_leaves(slh_signer *s, uint32_t first, uint32_t stride, uint32_t signing) {
    EACH_WAY(way) {
        s->at[way] = s->key;
        s->at[way].index = first + way * stride;
    }
    derive_secrets(s, SLH_FORS_PRF, SLH_FORS_TREE);
    if (signing != NO_WAY) {
        reveal(s, &s->nodes[signing]);
    }
    slh_chains(&s->hasher, s->nodes, s->at, 1);
}

static inline void wots_leaves(slh_signer *s, uint32_t first, uint32_t stride, uint32_t signing) {
    EACH_WAY(way) {
        s->at[way] = s->key;
        s->at[way].type = SLH_WOTS_PK;
        s->at[way].key_pair = (uint16_t)(first + way * stride);
        slh_list_begin(&s->hasher, &s->lists[way], &s->at[way]);
    }
    for (uint32_t chain = 0; chain < SLH_LEN; chain++) {
        uint32_t done = 0;

        EACH_WAY(way) {
            s->at[way].level = (uint8_t)chain;
            s->at[way].index = 0;
        }
        derive_secrets(s, SLH_WOTS_PRF, SLH_WOTS_HASH);
        if (signing != NO_WAY) {
            done = slh_digit(&s->signed_value.digits, chain);
            slh_chains(&s->hasher, s->nodes, s->at, done);
            reveal(s, &s->nodes[signing]);
            EACH_WAY(way) {
                s->at[way].index = done;
            }
        }
        slh_chains(&s->hasher, s->nodes, s->at, SLH_W - 1 - done);
        EACH_WAY(way) {
            slh_list_add(&s->lists[way], &s->nodes[way]);
        }
    }
    EACH_WAY(way) {
        slh_list_end(&s->lists[way], &s->nodes[way]);
    }
}

/* The address of the node at this height above a leaf. */
static inline void set_ancestor(const slh_signer *s, slh_address *at, uint8_t type, uint32_t height,
                                uint32_t leaf) {
    *at = s->key;
    at->type = type;
    at->key_pair = type == SLH_TREE ? 0 : at->key_pair;
    at->level = (uint8_t)height;
    at->index = leaf >> height;
}

/* Computes the tree of type SLH_TREE or SLH_FORS_TREE that holds the leaf `chosen`, and reveals
 * that leaf's signature and path. Each way takes one of SLH_WAYS equal subtrees, and their roots
 * are then joined one hash at a time. */
OWN_FRAME void make_tree(slh_signer *s, uint8_t type, uint32_t chosen) {
    const uint32_t height = type == SLH_TREE ? SLH_H_PRIME : SLH_A;
    const uint32_t low = height - SLH_LOG_WAYS, stride = 1u << low;
    /* Without the barrier, GCC at -Os reads 64 bits of chosen's 32-bit place on the stack. It uses
     * none of the stale half, but the taint check tracks whole registers. */
    const uint32_t chosen_way = (SLH_WAYS > 1 ? ct_barrier(chosen >> low) : 0) % SLH_WAYS;

    for (uint32_t i = 0; i < stride; i++) {
        const uint32_t leaf = (chosen - chosen_way * stride) ^ i; /* that of way 0 */
        const uint32_t signing = i == 0 && s->out != NULL ? chosen_way : NO_WAY;
        uint32_t z = 0;

        if (type == SLH_TREE) {
            wots_leaves(s, leaf, stride, signing);
        } else {
            fors_leaves(s, leaf, stride, signing);
        }
        for (; i >> z & 1; z++) {
            const int waiting_is_left = leaf >> z & 1;

            if (i >> z == 1) {
                reveal(s, &s->nodes[chosen_way]);
            }
            EACH_WAY(way) {
                set_ancestor(s, &s->at[way], type, z + 1, leaf + way * stride);
            }
            slh_pairs(&s->hasher, s->nodes, s->at, waiting_is_left ? s->waiting[z] : s->nodes,
                      waiting_is_left ? s->nodes : s->waiting[z]);
        }
        if (z < low) {
            EACH_WAY(way) {
                s->waiting[z][way] = s->nodes[way];
            }
        }
    }
#if SLH_WAYS > 1
    for (uint32_t z = low; z < height; z++) {
        reveal(s, &s->nodes[chosen_way >> (z - low) ^ 1]);
        for (uint32_t j = 0; j < 1u << (height - z - 1); j++) {
            set_ancestor(s, s->at, type, z + 1, (chosen >> height << height) + (j << (z + 1)));
            slh_pair(&s->hasher, &s->nodes[j], s->at, &s->nodes[2 * j], &s->nodes[2 * j + 1]);
        }
    }
#endif
}

static void start(slh_signer *s, sink *out, const uint8_t *sk) {
    slh_node_load(&s->sk_seed, sk);
    slh_hasher_init(&s->hasher, SLH_SK_PK(sk));
    s->out = out;
}

__attribute__((noinline)) void slh_top_root(slh_signer *s, uint8_t root[SLH_N], const uint8_t *sk) {
    start(s, NULL, sk);
    s->key = (slh_address){.layer = SLH_D - 1};
    make_tree(s, SLH_TREE, 0);
    slh_node_store(root, s->nodes);
}

/* Algorithms 16 and 17. The FORS public key is left in s->nodes[0]. */
OWN_FRAME void sign_with_fors(slh_signer *s) {
    s->at[0] = s->key;
    s->at[0].type = SLH_FORS_ROOTS;
    slh_list_begin(&s->hasher, s->lists, s->at);
    for (uint32_t i = 0; i < SLH_K && s->out != NULL; i++) {
        make_tree(s, SLH_FORS_TREE, slh_fors_leaf(s->signed_value.digest, i));
        slh_list_add(s->lists, s->nodes);
    }
    slh_list_end(s->lists, s->nodes);
}

__attribute__((noinline)) int slh_sign_digest(slh_signer *s, sink *out, const uint8_t r[SLH_N],
                                              const uint8_t *sk) {
    if (sink_write(out, r, SLH_N) != 0) {
        return -1;
    }
    start(s, out, sk);
    /* The digest is a hash of R, which the signature holds, the public key and the message. */
    crypto_declassify(s->signed_value.digest, SLH_DIGEST_BYTES);
    s->key = slh_fors_key(s->signed_value.digest);
    sign_with_fors(s);

    /* Algorithm 12. */
    for (; s->key.layer < SLH_D && s->out != NULL; slh_next_layer(&s->key)) {
        slh_node_store(s->signed_value.digits.bytes, s->nodes);
        /* A verifier computes this root from the signature. */
        crypto_declassify(s->signed_value.digits.bytes, SLH_N);
        slh_append_checksum(&s->signed_value.digits);
        make_tree(s, SLH_TREE, s->key.key_pair);
    }
    return s->out != NULL ? 0 : -1;
}
