/* PLL and RNG clock of the F4, through libopencm3. */
#include <libopencm3/stm32/rcc.h>

#include "stm32/stm32.h"

void clock_configure_pll(const struct pll_plan *pll) {
    if (board.hse == HSE_NONE) {
        rcc_set_main_pll_hsi(pll->m, pll->n, pll->core, pll->q, 0);
    } else {
        rcc_set_main_pll_hse(pll->m, pll->n, pll->core, pll->q, 0);
    }
}

void clock_feed_rng(void) {
    clock_enable_gate(RCC_RNG);
}
