/* The sampler's search for repeated entries. The list is taken in blocks of one vector, from the
 * last. A whole block is compared with each entry of the later blocks at once. */
#include "ct.h"
#include "kernels.h"

#define BLOCK (VECTOR_BYTES / 4)

typedef uint32_t block __attribute__((vector_size(VECTOR_BYTES)));

/* Settles the `count` entries from `first`, from the last: an entry that equals a later one becomes
 * its own index. `taken` is all ones for the entries that a later block repeats. Entries are below
 * 2^31, so (a ^ b) - 1 is negative exactly if a = b. */
INLINE void settle(uint32_t *list, uint32_t first, uint32_t count, block taken) {
    UNROLLED for (uint32_t k = 1; k <= BLOCK; k++) {
        const uint32_t i = BLOCK - k;

        if (i < count) {
            uint32_t sign = taken[i];

            UNROLLED for (uint32_t j = 1; j < BLOCK; j++) {
                if (i < j && j < count) {
                    sign |= (list[first + j] ^ list[first + i]) - 1;
                }
            }
            list[first + i] = ct_select(ct_negative((int32_t)sign), first + i, list[first + i]);
        }
    }
}

void make_distinct(uint32_t *list, size_t count) {
    uint32_t first = (uint32_t)count / BLOCK * BLOCK;

    settle(list, first, count % BLOCK, (block){0});
    while (first > 0) {
        block entries, taken = {0};

        first -= BLOCK;
        memcpy(&entries, list + first, sizeof entries);
#pragma GCC unroll 4
        for (size_t j = first + BLOCK; j < count; j++) {
            taken |= (block)(entries == list[j]);
        }
        settle(list, first, BLOCK, taken);
    }
}
