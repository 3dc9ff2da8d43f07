/* FORS (section 8). */
#include "ref.h"

enum { a = SLH_A, k = SLH_K };

/* Algorithm 14. */
static void fors_skGen(uint8_t *sk, const uint8_t *sk_seed, const uint8_t *pk_seed, ADRS adrs,
                       uint32_t idx) {
    ADRS sk_adrs = with_type(adrs, FORS_PRF);

    setTreeIndex(sk_adrs, idx);
    PRF(sk, pk_seed, sk_seed, sk_adrs);
}

/* Algorithm 15. */
static void fors_node(uint8_t *node, const uint8_t *sk_seed, uint32_t i, uint32_t z,
                      const uint8_t *pk_seed, ADRS adrs) {
    uint8_t lnode[n], rnode[n];

    setTreeHeight(adrs, z);
    setTreeIndex(adrs, i);
    if (z == 0) {
        fors_skGen(node, sk_seed, pk_seed, adrs, i);
        F(node, pk_seed, adrs, node);
        return;
    }
    fors_node(lnode, sk_seed, 2 * i, z - 1, pk_seed, adrs);
    fors_node(rnode, sk_seed, 2 * i + 1, z - 1, pk_seed, adrs);
    H(node, pk_seed, adrs, lnode, rnode);
}

/* Algorithm 16. */
void fors_sign(uint8_t *sig_fors, const uint8_t *md, const uint8_t *sk_seed, const uint8_t *pk_seed,
               ADRS adrs) {
    uint32_t indices[k];

    base_2b(indices, md, a, k);
    for (uint32_t i = 0; i < k; i++, sig_fors += (1 + a) * n) {
        fors_skGen(sig_fors, sk_seed, pk_seed, adrs, (i << a) + indices[i]);
        for (uint32_t j = 0; j < a; j++) {
            const uint32_t s = indices[i] >> j ^ 1;
            fors_node(sig_fors + (1 + j) * n, sk_seed, (i << (a - j)) + s, j, pk_seed, adrs);
        }
    }
}

/* Algorithm 17. */
void fors_pkFromSig(uint8_t *pk, const uint8_t *sig_fors, const uint8_t *md, const uint8_t *pk_seed,
                    ADRS adrs) {
    uint32_t indices[k];
    uint8_t root[k * n];

    base_2b(indices, md, a, k);
    for (uint32_t i = 0; i < k; i++, sig_fors += (1 + a) * n) {
        setTreeHeight(adrs, 0);
        setTreeIndex(adrs, (i << a) + indices[i]);
        F(root + i * n, pk_seed, adrs, sig_fors);
        climb(root + i * n, sig_fors + n, a, pk_seed, adrs);
    }
    T(pk, pk_seed, with_type(adrs, FORS_ROOTS), root, k);
}
