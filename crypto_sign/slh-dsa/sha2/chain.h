/* The kernel of the SHA2 sets. */
#ifndef SLH_SHA2_CHAIN_H
#define SLH_SHA2_CHAIN_H

#include "sizes.h"

#define sha256_chain SLH_HASH_NAME(sha256_chain)

#ifndef __ASSEMBLER__
#include "hashes.h"

/* slh_chain for at least one step, given the hasher's `seeded` and the address's words. */
void sha256_chain(slh_node *node, const uint32_t seeded[8],
                  const uint32_t address[SLH_COMPRESSED_WORDS], uint32_t steps);
#endif

#endif
