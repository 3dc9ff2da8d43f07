#include "kernels.h"

void pack_groups(fq *buffer, size_t groups) {
    uint8_t *out = (uint8_t *)buffer;

    for (; groups > 0; groups--, buffer += PACK_GROUP) {
        uint32_t bits = 0, held = 0;
#pragma GCC unroll 16
        for (size_t i = 0; i < PACK_GROUP; i++) {
            bits |= fq_canonical(buffer[i]) << held;
            held += MEDS_BITS;
            if (held >= 16) {
                *out++ = (uint8_t)bits;
                *out++ = (uint8_t)(bits >> 8);
                bits >>= 16;
                held -= 16;
            }
        }
    }
}
