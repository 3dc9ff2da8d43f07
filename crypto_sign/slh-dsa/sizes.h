/* What follows from a set's params.h: sizes, key layouts and symbol names. Assembly may include
 * this file. It also defines the terms that all of this folder uses. Numbers of algorithms and
 * sections are those of FIPS 205, whose n, d, h', a and k are SLH_N, SLH_D, SLH_H_PRIME, SLH_A and
 * SLH_K.
 *
 *   node       a hash value of n bytes
 *   address    the place of a hash call in the structure, which is hashed with its input
 *   chain      16 nodes, each the hash F of the one before; the first is secret
 *   WOTS+      a one-time signature: one node from each of len chains, chosen by a base-16 digit
 *   XMSS tree  a Merkle tree of height h', whose leaves are WOTS+ public keys
 *   hypertree  d layers of XMSS trees, in which each tree's root is signed by the layer above
 *   FORS       a few-time signature: a secret leaf from each of k Merkle trees of height a
 *   path       the siblings of the nodes on the way from a leaf to the root
 *
 * A signature is a randomiser R, a FORS signature of the message's digest, and d XMSS signatures.
 */
#ifndef SLH_SIZES_H
#define SLH_SIZES_H

#include "params.h"

/* Every set has lg_w = 4, and so a checksum of len2 = 3 digits (section 5). */
#define SLH_W 16
#define SLH_LEN1 (2 * SLH_N)
#define SLH_LEN (SLH_LEN1 + 3)

/* The digest's parts (Algorithm 19): md for FORS, then the index of a tree, then that of a leaf. */
#define SLH_TREE_BITS ((SLH_D - 1) * SLH_H_PRIME)
#define SLH_MD_BYTES ((SLH_K * SLH_A + 7) / 8)
#define SLH_TREE_BYTES ((SLH_TREE_BITS + 7) / 8)
#define SLH_LEAF_BYTES ((SLH_H_PRIME + 7) / 8)
#define SLH_DIGEST_BYTES (SLH_MD_BYTES + SLH_TREE_BYTES + SLH_LEAF_BYTES)

#define SLH_FORS_BYTES (SLH_K * (1 + SLH_A) * SLH_N)
#define SLH_XMSS_BYTES ((SLH_LEN + SLH_H_PRIME) * SLH_N)
#define SLH_SIG_BYTES (SLH_N + SLH_FORS_BYTES + SLH_D * SLH_XMSS_BYTES)

/* A public key is PK.seed || PK.root, and a secret key SK.seed || SK.prf || the public key. */
#define SLH_PK_BYTES (2 * SLH_N)
#define SLH_SK_BYTES (4 * SLH_N)
#define SLH_PK_ROOT(pk) ((pk) + SLH_N)
#define SLH_SK_PRF(sk) ((sk) + SLH_N)
#define SLH_SK_PK(sk) ((sk) + 2 * SLH_N)

#define SLH_PASTE(first, second) first##_##second
#define SLH_JOIN(first, second) SLH_PASTE(first, second)
#define SLH_NAME(name) SLH_JOIN(SLH_SET, name)
/* A profile knows a hash function by how its name starts, so there the set comes last. */
#define SLH_HASH_NAME(name) SLH_JOIN(name, SLH_SET)

#endif
