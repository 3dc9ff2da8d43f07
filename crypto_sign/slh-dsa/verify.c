/* Verification (Algorithm 20), which takes the signature one node at a time. All of it is public.
 */
#include "operations.h"
#include "pieces.h"

/* What the state expects next. One that is all zero expects nothing. */
enum { CLOSED, MESSAGE, FORS, XMSS, VERDICT };

static int fail(slh_verify_state *s) {
    s->stage = CLOSED;
    return -1;
}

static inline slh_address address_of(const slh_verify_state *s, uint8_t type, uint32_t level,
                                     uint32_t index) {
    slh_address at = s->key;

    at.type = type;
    at.key_pair = type == SLH_TREE ? 0 : at.key_pair;
    at.level = (uint8_t)level;
    at.index = index;
    return at;
}

static void begin_list(slh_verify_state *s, uint8_t type) {
    const slh_address at = address_of(s, type, 0, 0);

    slh_list_begin(&s->hasher, &s->stream, &at);
}

/* Joins s->node, which lies `height` above the leaf, with its sibling. */
static void climb(slh_verify_state *s, uint8_t type, uint32_t leaf, uint32_t height,
                  const uint8_t *bytes) {
    const slh_address at = address_of(s, type, height + 1, leaf >> (height + 1));
    const int is_right = leaf >> height & 1;
    slh_node sibling;

    slh_node_load(&sibling, bytes);
    slh_pair(&s->hasher, &s->node, &at, is_right ? &sibling : &s->node,
             is_right ? &s->node : &sibling);
}

/* s->node is the root that this layer has signed or, above the top layer, should be PK.root. */
static void begin_layer(slh_verify_state *s) {
    slh_node_store(s->signed_value.digits.bytes, &s->node);
    s->position = 0;
    s->stage = s->key.layer < SLH_D ? XMSS : VERDICT;
    if (s->stage == XMSS) {
        slh_append_checksum(&s->signed_value.digits);
        begin_list(s, SLH_WOTS_PK);
    }
}

/* Algorithm 17. */
static void take_fors_node(slh_verify_state *s, const uint8_t *bytes) {
    const uint32_t leaf = slh_fors_leaf(s->signed_value.digest, s->fors_tree);
    const uint32_t position = s->position++;

    if (position == 0) {
        const slh_address at = address_of(s, SLH_FORS_TREE, 0, leaf);

        slh_node_load(&s->node, bytes);
        slh_chain(&s->hasher, &s->node, &at, 1);
    } else {
        climb(s, SLH_FORS_TREE, leaf, position - 1, bytes);
    }
    if (position == SLH_A) {
        slh_list_add(&s->stream, &s->node);
        s->position = 0;
        if (++s->fors_tree == SLH_K) {
            slh_list_end(&s->stream, &s->node);
            begin_layer(s);
        }
    }
}

#if SLH_WAYS == 1
/* Hashes the signature's node of this chain to the chain's end, and adds that end to the list. */
static void finish_chains(slh_verify_state *s, uint32_t chain) {
    const slh_address at =
        address_of(s, SLH_WOTS_HASH, chain, slh_digit(&s->signed_value.digits, chain));

    slh_chain(&s->hasher, s->chains, &at, SLH_W - 1 - at.index);
    slh_list_add(&s->stream, s->chains);
}
#else
/* The same for chains 0 to `last`, with several ways. A way whose chain ends takes the longest that
 * is left, so that all ways stay busy until nearly the end. An idle way has the type SLH_WOTS_PK,
 * and its result is dropped. */
static void finish_chains(slh_verify_state *s, uint32_t last) {
    uint8_t order[SLH_LEN];
    uint32_t count = 0, next = 0;
    slh_node nodes[SLH_WAYS] = {0};
    slh_address at[SLH_WAYS];

    for (uint32_t digit = 0; digit < SLH_W - 1; digit++) {
        for (uint32_t chain = 0; chain <= last; chain++) {
            if (slh_digit(&s->signed_value.digits, chain) == digit) {
                order[count++] = (uint8_t)chain;
            }
        }
    }
    for (uint32_t way = 0; way < SLH_WAYS; way++) {
        at[way] = address_of(s, SLH_WOTS_PK, 0, 0);
    }
    for (uint32_t ended = 0; ended < count;) {
        uint32_t furthest = 0;

        for (uint32_t way = 0; way < SLH_WAYS; way++) {
            if (at[way].type != SLH_WOTS_HASH && next < count) {
                const uint32_t chain = order[next++];

                at[way] =
                    address_of(s, SLH_WOTS_HASH, chain, slh_digit(&s->signed_value.digits, chain));
                nodes[way] = s->chains[chain];
            }
            furthest = at[way].index > furthest ? at[way].index : furthest;
        }
        slh_chains(&s->hasher, nodes, at, SLH_W - 1 - furthest);
        for (uint32_t way = 0; way < SLH_WAYS; way++) {
            if (at[way].type == SLH_WOTS_HASH &&
                (at[way].index += SLH_W - 1 - furthest) == SLH_W - 1) {
                s->chains[at[way].level] = nodes[way];
                at[way] = address_of(s, SLH_WOTS_PK, 0, 0);
                ended++;
            }
        }
    }
    for (uint32_t chain = 0; chain <= last; chain++) {
        slh_list_add(&s->stream, &s->chains[chain]);
    }
}
#endif

/* Algorithms 8, 11 and 13. */
static void take_xmss_node(slh_verify_state *s, const uint8_t *bytes) {
    const uint32_t position = s->position++;

    if (position >= SLH_LEN) {
        climb(s, SLH_TREE, s->key.key_pair, position - SLH_LEN, bytes);
    } else {
        const uint32_t place = SLH_WAYS > 1 ? position : 0;

        slh_node_load(&s->chains[place], bytes);
        if (place == SLH_GATHERED_CHAINS - 1) {
            finish_chains(s, position);
        }
    }
    if (s->position == SLH_LEN) {
        slh_list_end(&s->stream, &s->node);
    } else if (s->position == SLH_LEN + SLH_H_PRIME) {
        slh_next_layer(&s->key);
        begin_layer(s);
    }
}

int slh_verify_init(slh_verify_state *s, const message_prefix *prefix, const uint8_t r[SLH_N],
                    const uint8_t *pk) {
    memcpy(s->pk, pk, SLH_PK_BYTES);
    memcpy(s->bytes, r, SLH_N);
    slh_h_msg_begin(&s->stream, r, pk);
    message_prefix_absorb(prefix, slh_stream_absorb, &s->stream);
    s->stage = MESSAGE;
    return 0;
}

int slh_verify_message(slh_verify_state *s, const uint8_t *m, size_t mlen) {
    if (s->stage != MESSAGE) {
        return fail(s);
    }
    slh_stream_absorb(&s->stream, m, mlen);
    return 0;
}

static void end_message(slh_verify_state *s) {
    slh_h_msg_end(&s->stream, s->signed_value.digest, s->bytes, s->pk);
    slh_hasher_init(&s->hasher, s->pk);
    s->key = slh_fors_key(s->signed_value.digest);
    begin_list(s, SLH_FORS_ROOTS);
    s->filled = s->fors_tree = s->position = 0;
    s->stage = FORS;
}

int slh_verify_signature(slh_verify_state *s, const uint8_t *piece, size_t bytes) {
    if (s->stage == MESSAGE) {
        end_message(s);
    }
    while (bytes > 0) {
        const size_t room = SLH_N - s->filled, count = bytes < room ? bytes : room;
        const uint8_t *node = piece;

        if (s->stage != FORS && s->stage != XMSS) {
            return fail(s);
        }
        if (count < SLH_N) {
            memcpy(s->bytes + s->filled, piece, count);
            s->filled = count == room ? 0 : (uint8_t)(s->filled + count);
            node = s->bytes;
        }
        if (count == room) {
            (s->stage == FORS ? take_fors_node : take_xmss_node)(s, node);
        }
        piece += count;
        bytes -= count;
    }
    return s->stage == CLOSED ? -1 : 0;
}

int slh_verify_final(slh_verify_state *s) {
    const int valid =
        s->stage == VERDICT && memcmp(s->signed_value.digits.bytes, SLH_PK_ROOT(s->pk), SLH_N) == 0;

    s->stage = CLOSED;
    return valid ? 0 : -1;
}

int slh_verify_internal(const uint8_t *sig, size_t siglen, const message_prefix *prefix,
                        const uint8_t *m, size_t mlen, const uint8_t *pk) {
    slh_verify_state state;

    if (siglen != SLH_SIG_BYTES) {
        return -1;
    }
    /* A failure of any of these makes the last call fail. */
    (void)slh_verify_init(&state, prefix, sig, pk);
    (void)slh_verify_message(&state, m, mlen);
    (void)slh_verify_signature(&state, sig + SLH_N, siglen - SLH_N);
    return slh_verify_final(&state);
}
