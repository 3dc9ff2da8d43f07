/* hashes.h for the SHA2 sets, one hash at a time. PK.seed fills the first block of every input, so
 * that block is compressed only once, and F and H then take one block each. */
#include "byte_order.h"
#include "chain.h"
#include "sha2_blocks.h"

#if SLH_N == 16
#define compress_long pqc_sha256_blocks
#else
#define compress_long pqc_sha512_blocks
#endif

void slh_node_load(slh_node *node, const uint8_t bytes[SLH_N]) {
    memcpy(node, bytes, SLH_N);
}

void slh_node_store(uint8_t bytes[SLH_N], const slh_node *node) {
    memcpy(bytes, node, SLH_N);
}

/* A context of sha2.h starts with its hash value. */
void slh_hasher_init(slh_hasher *hasher, const uint8_t pk_seed[SLH_N]) {
    uint8_t block[SLH_SHA_BLOCK_BYTES] = {0};
    sha256ctx seeded;

    memcpy(block, pk_seed, SLH_N);
    sha256_inc_init(&seeded);
    sha256_inc_blocks(&seeded, block, 1);
    for (size_t i = 0; i < 8; i++) {
        hasher->seeded[i] = load_be32(seeded.ctx + 4 * i);
    }
#if SLH_N == 16
    hasher->seeded_long = seeded;
#else
    sha512_inc_init(&hasher->seeded_long);
    sha512_inc_blocks(&hasher->seeded_long, block, 1);
#endif
}

void slh_chain(slh_hasher *hasher, slh_node *node, const slh_address *at, uint32_t steps) {
    uint32_t words[SLH_COMPRESSED_WORDS];

    if (steps > 0) {
        slh_address_words(words, at);
        sha256_chain(node, hasher->seeded, words, steps);
    }
}

/* Also zeroes the two bytes after the address. */
static inline void write_address(uint8_t *block, const slh_address *at) {
    uint32_t words[SLH_COMPRESSED_WORDS];

    slh_address_words(words, at);
    for (size_t i = 0; i < SLH_COMPRESSED_WORDS; i++) {
        store_be32(block + 4 * i, words[i]);
    }
}

void slh_pair(slh_hasher *hasher, slh_node *parent, const slh_address *at, const slh_node *left,
              const slh_node *right) {
    enum { END = SLH_COMPRESSED_BYTES + 2 * SLH_N };
    uint8_t block[SLH_SHA_BLOCK_BYTES] __attribute__((aligned(8))),
        hash[SLH_SHA_BYTES] __attribute__((aligned(8)));

    write_address(block, at);
    memcpy(block + SLH_COMPRESSED_BYTES, left, SLH_N);
    memcpy(block + SLH_COMPRESSED_BYTES + SLH_N, right, SLH_N);
    /* The padding (FIPS 180-4, section 5.1): a one bit, zeros, and the length in bits. */
    block[END] = 0x80;
    memset(block + END + 1, 0, sizeof block - END - 1);
    store_be32(block + sizeof block - 4, 8 * (sizeof block + END));
    memcpy(hash, hasher->seeded_long.ctx, sizeof hash);
    compress_long(hash, block, 1);
    memcpy(parent, hash, SLH_N);
}

void slh_list_begin(const slh_hasher *hasher, slh_stream *list, const slh_address *at) {
    list->hash = hasher->seeded_long;
    write_address(list->block, at);
    list->filled = SLH_COMPRESSED_BYTES;
}
