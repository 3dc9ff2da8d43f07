/* The kernel of sha2/chain.h in portable C. */
#include "byte_order.h"
#include "sha2/chain.h"

typedef uint32_t word;
#define ROTR rotate_right32
#define EVERY_WAY(x) (x)
#include "sha2/rounds.h"

void sha256_chain(slh_node *node, const uint32_t seeded[8],
                  const uint32_t address[SLH_COMPRESSED_WORDS], uint32_t steps) {
    uint8_t *const bytes = (uint8_t *)node;
    word words[NODE_WORDS], at[SLH_COMPRESSED_WORDS];

    memcpy(at, address, sizeof at);
    for (size_t i = 0; i < NODE_WORDS; i++) {
        words[i] = load_be32(bytes + 4 * i);
    }
    hash_along_chain(words, seeded, at, steps);
    for (size_t i = 0; i < NODE_WORDS; i++) {
        store_be32(bytes + 4 * i, words[i]);
    }
}
