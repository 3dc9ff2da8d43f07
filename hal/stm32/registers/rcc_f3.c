/* Clocks of the F3, which runs here without its PLL. */
#include "rcc.h"

const struct rcc_layout rcc_layout = {
    .base = 0x40021000,
    .cfgr_offset = 0x04,
    .sources = {[SOURCE_HSI] = {0, 1, 0}, [SOURCE_HSE] = {16, 17, 1}, [SOURCE_PLL] = {24, 25, 2}},
    .ppre1_shift = 8,
    .flash_acr = 0x40022000,
    .latency_mask = 7,
    .accelerators = 1 << 4, /* PRFTBE */
};
