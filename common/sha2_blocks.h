/* The compression functions of SHA-2, which a core may replace. Each takes `nblocks` blocks, at
 * least one, into a big-endian hash value. Buffers may have any alignment and are secret: no branch
 * or address depends on them, and no copy stays behind. */
#ifndef SHA2_BLOCKS_H
#define SHA2_BLOCKS_H

#include <stddef.h>
#include <stdint.h>

void pqc_sha256_blocks(uint8_t hash[32], const uint8_t *in, size_t nblocks);
void pqc_sha512_blocks(uint8_t hash[64], const uint8_t *in, size_t nblocks);

extern const uint32_t pqc_sha256_constants[64];
extern const uint64_t pqc_sha512_constants[80];
extern const uint64_t pqc_sha2_initial_values[16];

#endif
