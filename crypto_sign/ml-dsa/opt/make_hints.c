#include "rounding.h"

uint32_t make_hints(hint_bits *h, const poly *r, const poly *ct0) {
    uint32_t count = 0;

    for (size_t word = 0; word < N / 32; word++) {
        uint32_t marks = 0;
        for (size_t n = 32 * word; n < 32 * word + 32; n++) {
            const uint32_t mark = hint_bit(r->at[n], ct0->at[n]);
            marks = marks >> 1 | mark << 31;
            count += mark;
        }
        h->words[word] = marks;
    }
    return count;
}
