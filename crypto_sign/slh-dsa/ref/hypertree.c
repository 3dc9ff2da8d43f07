/* WOTS+, XMSS and the hypertree (sections 5 to 7). */
#include "crypto_declassify.h"
#include "ref.h"

enum { w = SLH_W, lg_w = 4, len1 = SLH_LEN1, len = SLH_LEN, d = SLH_D, h_prime = SLH_H_PRIME };

/* Algorithm 5, in place. */
static void chain(uint8_t *X, uint32_t i, uint32_t s, const uint8_t *pk_seed, ADRS adrs) {
    for (uint32_t j = i; j < i + s; j++) {
        setHashAddress(adrs, j);
        F(X, pk_seed, adrs, X);
    }
}

/* The loop that Algorithms 6 and 7 share: node steps[i] of each chain i. */
static void wots_nodes(uint8_t *nodes, const uint32_t steps[len], const uint8_t *sk_seed,
                       const uint8_t *pk_seed, ADRS adrs) {
    ADRS sk_adrs = with_type(adrs, WOTS_PRF);

    for (uint32_t i = 0; i < len; i++) {
        setChainAddress(sk_adrs, i);
        PRF(nodes + i * n, pk_seed, sk_seed, sk_adrs);
        setChainAddress(adrs, i);
        chain(nodes + i * n, 0, steps[i], pk_seed, adrs);
    }
}

/* Algorithm 6. */
static void wots_pkGen(uint8_t *pk, const uint8_t *sk_seed, const uint8_t *pk_seed, ADRS adrs) {
    uint8_t tmp[len * n];
    uint32_t steps[len];

    for (uint32_t i = 0; i < len; i++) {
        steps[i] = w - 1;
    }
    wots_nodes(tmp, steps, sk_seed, pk_seed, adrs);
    T(pk, pk_seed, with_type(adrs, WOTS_PK), tmp, len);
}

/* How Algorithms 7 and 8 begin: the digits of M, and then those of their checksum. */
static void digits_of(uint32_t msg[len], const uint8_t *M) {
    uint32_t csum = 0;

    base_2b(msg, M, lg_w, len1);
    for (uint32_t i = 0; i < len1; i++) {
        csum += w - 1 - msg[i];
    }
    csum <<= 4;
    const uint8_t bytes[2] = {(uint8_t)(csum >> 8), (uint8_t)csum};
    base_2b(msg + len1, bytes, lg_w, len - len1);
}

/* Algorithm 7. */
static void wots_sign(uint8_t *sig, const uint8_t *M, const uint8_t *sk_seed,
                      const uint8_t *pk_seed, ADRS adrs) {
    uint32_t msg[len];

    digits_of(msg, M);
    wots_nodes(sig, msg, sk_seed, pk_seed, adrs);
}

/* Algorithm 8. */
static void wots_pkFromSig(uint8_t *pk, const uint8_t *sig, const uint8_t *M,
                           const uint8_t *pk_seed, ADRS adrs) {
    uint8_t tmp[len * n];
    uint32_t msg[len];

    digits_of(msg, M);
    memcpy(tmp, sig, sizeof tmp);
    for (uint32_t i = 0; i < len; i++) {
        setChainAddress(adrs, i);
        chain(tmp + i * n, msg[i], w - 1 - msg[i], pk_seed, adrs);
    }
    T(pk, pk_seed, with_type(adrs, WOTS_PK), tmp, len);
}

static ADRS wots_address(ADRS adrs, uint32_t key_pair) {
    setTypeAndClear(adrs, WOTS_HASH);
    setKeyPairAddress(adrs, key_pair);
    return adrs;
}

/* Algorithm 9. */
void xmss_node(uint8_t *node, const uint8_t *sk_seed, uint32_t i, uint32_t z,
               const uint8_t *pk_seed, ADRS adrs) {
    uint8_t lnode[n], rnode[n];

    if (z == 0) {
        wots_pkGen(node, sk_seed, pk_seed, wots_address(adrs, i));
        return;
    }
    xmss_node(lnode, sk_seed, 2 * i, z - 1, pk_seed, adrs);
    xmss_node(rnode, sk_seed, 2 * i + 1, z - 1, pk_seed, adrs);
    setTypeAndClear(adrs, TREE);
    setTreeHeight(adrs, z);
    setTreeIndex(adrs, i);
    H(node, pk_seed, adrs, lnode, rnode);
}

/* Algorithm 10. */
static void xmss_sign(uint8_t *sig_xmss, const uint8_t *M, const uint8_t *sk_seed, uint32_t idx,
                      const uint8_t *pk_seed, ADRS adrs) {
    for (uint32_t j = 0; j < h_prime; j++) {
        xmss_node(sig_xmss + (len + j) * n, sk_seed, idx >> j ^ 1, j, pk_seed, adrs);
    }
    wots_sign(sig_xmss, M, sk_seed, pk_seed, wots_address(adrs, idx));
}

/* Algorithm 11. The result may overlap M. */
static void xmss_pkFromSig(uint8_t *node, uint32_t idx, const uint8_t *sig_xmss, const uint8_t *M,
                           const uint8_t *pk_seed, ADRS adrs) {
    wots_pkFromSig(node, sig_xmss, M, pk_seed, wots_address(adrs, idx));
    setTypeAndClear(adrs, TREE);
    setTreeIndex(adrs, idx);
    climb(node, sig_xmss + len * n, h_prime, pk_seed, adrs);
}

/* Algorithm 12. */
void ht_sign(uint8_t *sig_ht, const uint8_t *M, const uint8_t *sk_seed, const uint8_t *pk_seed,
             uint64_t idx_tree, uint32_t idx_leaf) {
    ADRS adrs = {{0}};
    uint8_t root[n];

    memcpy(root, M, n);
    for (uint32_t j = 0; j < d; j++, sig_ht += SLH_XMSS_BYTES) {
        /* A verifier computes this root from the signature. */
        crypto_declassify(root, n);
        setLayerAddress(adrs, j);
        setTreeAddress(adrs, idx_tree);
        xmss_sign(sig_ht, root, sk_seed, idx_leaf, pk_seed, adrs);
        if (j < d - 1) {
            xmss_pkFromSig(root, idx_leaf, sig_ht, root, pk_seed, adrs);
        }
        idx_leaf = idx_tree % (1u << h_prime);
        idx_tree >>= h_prime;
    }
}

/* Algorithm 13. */
int ht_verify(const uint8_t *M, const uint8_t *sig_ht, const uint8_t *pk_seed, uint64_t idx_tree,
              uint32_t idx_leaf, const uint8_t *pk_root) {
    ADRS adrs = {{0}};
    uint8_t node[n];

    memcpy(node, M, n);
    for (uint32_t j = 0; j < d; j++, sig_ht += SLH_XMSS_BYTES) {
        setLayerAddress(adrs, j);
        setTreeAddress(adrs, idx_tree);
        xmss_pkFromSig(node, idx_leaf, sig_ht, node, pk_seed, adrs);
        idx_leaf = idx_tree % (1u << h_prime);
        idx_tree >>= h_prime;
    }
    return memcmp(node, pk_root, n) == 0;
}
