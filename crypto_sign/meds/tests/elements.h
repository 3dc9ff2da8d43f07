/* Single elements of a Pack, a bit at a time, and as they are: not reduced. */
#ifndef MEDS_TESTS_ELEMENTS_H
#define MEDS_TESTS_ELEMENTS_H

#include <stddef.h>
#include <stdint.h>

#include "sizes.h"

static inline uint32_t get_element(const uint8_t *pack, size_t index) {
    uint32_t value = 0;

    for (size_t bit = 0, at = index * MEDS_BITS; bit < MEDS_BITS; bit++, at++) {
        value |= (uint32_t)(pack[at / 8] >> at % 8 & 1) << bit;
    }
    return value;
}

static inline void set_element(uint8_t *pack, size_t index, uint32_t value) {
    for (size_t bit = 0, at = index * MEDS_BITS; bit < MEDS_BITS; bit++, at++) {
        pack[at / 8] = (uint8_t)((pack[at / 8] & ~(1u << at % 8)) | (value >> bit & 1) << at % 8);
    }
}

#endif
