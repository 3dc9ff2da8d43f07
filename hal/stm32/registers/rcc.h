/* Where the families differ in the RCC's and the flash interface's common part. */
#ifndef HAL_STM32_REGISTERS_RCC_H
#define HAL_STM32_REGISTERS_RCC_H

#include "stm32/stm32.h"

struct rcc_layout {
    uint32_t base, cfgr_offset;
    /* By clock source: its bits in CR, and its code in CFGR's SW and SWS. */
    struct {
        uint8_t on_bit, ready_bit, code;
    } sources[3];
    uint8_t ppre1_shift;
    uint32_t flash_acr, latency_mask, accelerators;
};

extern const struct rcc_layout rcc_layout;

#define RCC(offset) REGISTER(rcc_layout.base + (offset))
#define RCC_CR RCC(0x00)

#endif
