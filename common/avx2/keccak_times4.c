/* The name by which PQClean's avx2 folders call the four-state permutation. They declare it
 * themselves, and pass 25 aligned vectors. It has a file of its own, so that a folder may define it
 * instead. */
#include "keccak_ways.h"

#if KECCAK_WAYS == 4
void KeccakP1600times4_PermuteAll_24rounds(void *states) {
    keccak_ways_permute(states);
}
#endif
