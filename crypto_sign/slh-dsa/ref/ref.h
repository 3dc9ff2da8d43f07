/* The parts of the reference, under the names that FIPS 205 gives them. An output comes first, and
 * an address is passed by value, so that a callee may change it. */
#ifndef SLH_REF_H
#define SLH_REF_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "byte_order.h"
#include "sizes.h"

#define F SLH_NAME(F)
#define T SLH_NAME(T)
#define ht_sign SLH_NAME(ht_sign)
#define ht_verify SLH_NAME(ht_verify)
#define xmss_node SLH_NAME(xmss_node)
#define fors_sign SLH_NAME(fors_sign)
#define fors_pkFromSig SLH_NAME(fors_pkFromSig)

enum { n = SLH_N };

/* Addresses (section 4.2), and their member functions (Table 1). */
typedef struct {
    uint8_t bytes[32];
} ADRS;

enum { WOTS_HASH, WOTS_PK, TREE, FORS_TREE, FORS_ROOTS, WOTS_PRF, FORS_PRF };

#define setLayerAddress(adrs, l) store_be32((adrs).bytes, l)
#define setTreeAddress(adrs, t) store_be64((adrs).bytes + 8, t)
#define setKeyPairAddress(adrs, i) store_be32((adrs).bytes + 20, i)
#define setChainAddress(adrs, i) store_be32((adrs).bytes + 24, i)
#define setHashAddress(adrs, i) store_be32((adrs).bytes + 28, i)
#define setTreeHeight setChainAddress
#define setTreeIndex setHashAddress
#define getKeyPairAddress(adrs) load_be32((adrs).bytes + 20)
#define getTreeIndex(adrs) load_be32((adrs).bytes + 28)
#define setTypeAndClear(adrs, Y)                                                                   \
    (store_be32((adrs).bytes + 16, Y), memset((adrs).bytes + 20, 0, 12))

/* A copy of the address with another type, which keeps its key pair. */
static inline ADRS with_type(ADRS adrs, uint32_t type) {
    ADRS copy = adrs;

    setTypeAndClear(copy, type);
    setKeyPairAddress(copy, getKeyPairAddress(adrs));
    return copy;
}

/* Algorithm 4. */
static inline void base_2b(uint32_t *baseb, const uint8_t *X, uint32_t b, size_t out_len) {
    uint32_t bits = 0, total = 0;

    for (size_t out = 0; out < out_len; out++) {
        for (; bits < b; bits += 8) {
            total = total << 8 | *X++;
        }
        bits -= b;
        baseb[out] = total >> bits & ((1u << b) - 1);
    }
}

/* The hash functions of section 11. M has n bytes in F, and l n in T. Outputs may overlap it. */
void F(uint8_t *out, const uint8_t *pk_seed, ADRS adrs, const uint8_t *M);
void T(uint8_t *out, const uint8_t *pk_seed, ADRS adrs, const uint8_t *M, size_t l);

static inline void PRF(uint8_t *out, const uint8_t *pk_seed, const uint8_t *sk_seed, ADRS adrs) {
    F(out, pk_seed, adrs, sk_seed);
}

static inline void H(uint8_t *out, const uint8_t *pk_seed, ADRS adrs, const uint8_t *left,
                     const uint8_t *right) {
    uint8_t M[2 * n];

    memcpy(M, left, n);
    memcpy(M + n, right, n);
    T(out, pk_seed, adrs, M, 2);
}

/* The loop that Algorithms 11 and 17 share. It takes the leaf at the address's tree index to the
 * root. */
static inline void climb(uint8_t *node, const uint8_t *auth, uint32_t height,
                         const uint8_t *pk_seed, ADRS adrs) {
    for (uint32_t k = 0; k < height; k++) {
        const uint32_t index = getTreeIndex(adrs);

        setTreeHeight(adrs, k + 1);
        setTreeIndex(adrs, index / 2);
        if (index % 2 == 0) {
            H(node, pk_seed, adrs, node, auth + k * n);
        } else {
            H(node, pk_seed, adrs, auth + k * n, node);
        }
    }
}

void xmss_node(uint8_t *node, const uint8_t *sk_seed, uint32_t i, uint32_t z,
               const uint8_t *pk_seed, ADRS adrs);
void ht_sign(uint8_t *sig_ht, const uint8_t *M, const uint8_t *sk_seed, const uint8_t *pk_seed,
             uint64_t idx_tree, uint32_t idx_leaf);
int ht_verify(const uint8_t *M, const uint8_t *sig_ht, const uint8_t *pk_seed, uint64_t idx_tree,
              uint32_t idx_leaf, const uint8_t *pk_root);
void fors_sign(uint8_t *sig_fors, const uint8_t *md, const uint8_t *sk_seed, const uint8_t *pk_seed,
               ADRS adrs);
void fors_pkFromSig(uint8_t *pk, const uint8_t *sig_fors, const uint8_t *md, const uint8_t *pk_seed,
                    ADRS adrs);

#endif
