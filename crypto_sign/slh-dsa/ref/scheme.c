/* The internal functions (section 9). */
#include "ct.h"
#include "operations.h"
#include "ref.h"
#include "stream.h"

/* More than key generation or signing uses. */
CT_DEFINE_STACK_WIPE(wipe_stack, 8192 + 4 * SLH_LEN * SLH_N)

/* Algorithm 2. */
static uint64_t toInt(const uint8_t *X, size_t bytes) {
    uint64_t total = 0;

    for (size_t i = 0; i < bytes; i++) {
        total = total << 8 | X[i];
    }
    return total;
}

typedef struct {
    uint8_t digest[SLH_DIGEST_BYTES]; /* starts with md */
    uint64_t idx_tree;
    uint32_t idx_leaf;
    ADRS adrs; /* of the FORS key */
} selection;

/* The lines that Algorithms 19 and 20 share, from H_msg to the address. */
static void select_key(selection *s, const uint8_t *R, const uint8_t *pk,
                       const message_prefix *prefix, const uint8_t *m, size_t mlen) {
    const uint8_t *const tmp_idx_tree = s->digest + SLH_MD_BYTES;
    const uint8_t *const tmp_idx_leaf = tmp_idx_tree + SLH_TREE_BYTES;
    slh_stream stream;

    slh_h_msg_begin(&stream, R, pk);
    message_prefix_absorb(prefix, slh_stream_absorb, &stream);
    slh_stream_absorb(&stream, m, mlen);
    slh_h_msg_end(&stream, s->digest, R, pk);
    /* The digest is a hash of R, which the signature holds, the public key and the message. */
    crypto_declassify(s->digest, sizeof s->digest);

    s->idx_tree = toInt(tmp_idx_tree, SLH_TREE_BYTES) & UINT64_MAX >> (64 - SLH_TREE_BITS);
    s->idx_leaf = toInt(tmp_idx_leaf, SLH_LEAF_BYTES) % (1u << SLH_H_PRIME);
    s->adrs = (ADRS){{0}};
    setTreeAddress(s->adrs, s->idx_tree);
    setTypeAndClear(s->adrs, FORS_TREE);
    setKeyPairAddress(s->adrs, s->idx_leaf);
}

/* Algorithm 18. */
static __attribute__((noinline)) void keygen(uint8_t *sk) {
    ADRS adrs = {{0}};

    setLayerAddress(adrs, SLH_D - 1);
    xmss_node(SLH_PK_ROOT(SLH_SK_PK(sk)), sk, 0, SLH_H_PRIME, SLH_SK_PK(sk), adrs);
}

void slh_keygen_internal(uint8_t *sk) {
    keygen(sk);
    wipe_stack();
}

/* Algorithm 19. */
static __attribute__((noinline)) void sign(uint8_t *sig, const message_prefix *prefix,
                                           const uint8_t *m, size_t mlen, const uint8_t *addrnd,
                                           const uint8_t *sk) {
    const uint8_t *const sk_seed = sk, *const pk_seed = SLH_SK_PK(sk);
    uint8_t R[n], pk_fors[n];
    slh_stream stream;
    selection s;

    slh_prf_msg_begin(&stream, SLH_SK_PRF(sk), addrnd != NULL ? addrnd : pk_seed);
    message_prefix_absorb(prefix, slh_stream_absorb, &stream);
    slh_stream_absorb(&stream, m, mlen);
    slh_prf_msg_end(&stream, R, SLH_SK_PRF(sk));
    select_key(&s, R, SLH_SK_PK(sk), prefix, m, mlen);

    memcpy(sig, R, n);
    fors_sign(sig + n, s.digest, sk_seed, pk_seed, s.adrs);
    fors_pkFromSig(pk_fors, sig + n, s.digest, pk_seed, s.adrs);
    ht_sign(sig + n + SLH_FORS_BYTES, pk_fors, sk_seed, pk_seed, s.idx_tree, s.idx_leaf);
}

void slh_sign_internal(uint8_t *sig, const message_prefix *prefix, const uint8_t *m, size_t mlen,
                       const uint8_t *rnd, const uint8_t *sk) {
    sign(sig, prefix, m, mlen, rnd, sk);
    wipe_stack();
}

/* Algorithm 20. */
int slh_verify_internal(const uint8_t *sig, size_t siglen, const message_prefix *prefix,
                        const uint8_t *m, size_t mlen, const uint8_t *pk) {
    uint8_t pk_fors[n];
    selection s;

    if (siglen != SLH_SIG_BYTES) {
        return -1;
    }
    select_key(&s, sig, pk, prefix, m, mlen);
    fors_pkFromSig(pk_fors, sig + n, s.digest, pk, s.adrs);
    return ht_verify(pk_fors, sig + n + SLH_FORS_BYTES, pk, s.idx_tree, s.idx_leaf, SLH_PK_ROOT(pk))
               ? 0
               : -1;
}
