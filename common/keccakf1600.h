/* The Keccak-f[1600] permutation (FIPS 202, section 3) and access to its state.
 *
 * A state is 25 words, and all zeros is the empty state. How its bits lie in those words is each
 * core's own choice, so read and write it through these functions only. Their timing depends on
 * offsets, lengths and addresses, never on the state or the data.
 */
#ifndef KECCAKF1600_H
#define KECCAKF1600_H

#include <stddef.h>
#include <stdint.h>

#define KECCAKF1600_LANES 25

void KeccakF1600_StatePermute(uint64_t *state);

/* `offset` and `length` count bytes of the standard's state string; their sum is at most 200.
 * The buffers may have any alignment, and are touched within `length` bytes only. */
void KeccakF1600_StateXORBytes(uint64_t *state, const unsigned char *in, unsigned int offset,
                               unsigned int length);
void KeccakF1600_StateExtractBytes(uint64_t *state, unsigned char *out, unsigned int offset,
                                   unsigned int length);

#if defined(PQC_EXTENSION_avx2) || defined(PQC_EXTENSION_avx512)
#define KECCAKF1600_ABSORBS_BLOCKS

/* XORs each whole block of `in` into the state and permutes, and returns the bytes left over. A
 * block has `rate` bytes, which is 72, 104, 136 or 168, and there is at least one. */
size_t KeccakF1600_StateAbsorbBlocks(uint64_t *state, const unsigned char *in, size_t rate,
                                     size_t length);
#endif

#endif
