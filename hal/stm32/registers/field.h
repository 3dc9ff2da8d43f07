#ifndef HAL_STM32_REGISTERS_FIELD_H
#define HAL_STM32_REGISTERS_FIELD_H

#include <stdint.h>

/* Replaces the bits under the mask with one store. */
static inline void set_field(volatile uint32_t *target, uint32_t mask, uint32_t value) {
    *target = (*target & ~mask) | value;
}

#endif
