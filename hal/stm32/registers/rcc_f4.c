/* Clocks of the F4. */
#include "field.h"
#include "rcc.h"

#define RCC_PLLCFGR RCC(0x04)
#define RCC_PLLCFGR_FIELDS 0x0F437FFFu /* Q, SRC, P, N and M; the rest keeps its reset value. */
#define RCC_PLLCFGR_PLLSRC_HSE (1u << 22)
#define RNG_GATE GATE(0x34, 6)

const struct rcc_layout rcc_layout = {
    .base = 0x40023800,
    .cfgr_offset = 0x08,
    .sources = {[SOURCE_HSI] = {0, 1, 0}, [SOURCE_HSE] = {16, 17, 1}, [SOURCE_PLL] = {24, 25, 2}},
    .ppre1_shift = 10,
    .flash_acr = 0x40023C00,
    .latency_mask = 15,
    .accelerators = 7 << 8, /* PRFTEN, ICEN, DCEN */
};

void clock_configure_pll(const struct pll_plan *pll) {
    uint32_t source = board.hse == HSE_NONE ? 0 : RCC_PLLCFGR_PLLSRC_HSE;
    set_field(&RCC_PLLCFGR, RCC_PLLCFGR_FIELDS,
              pll->m | pll->n << 6 | (pll->core / 2 - 1) << 16 | source | pll->q << 24);
}

void clock_feed_rng(void) {
    clock_enable_gate(RNG_GATE);
}
