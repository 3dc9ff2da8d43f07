/* PLL, RNG clock and power of the L4 and L4+, through libopencm3. */
#include <libopencm3/stm32/pwr.h>
#include <libopencm3/stm32/rcc.h>

#include "stm32/stm32.h"

/* The library lacks this register of the L4+. */
#ifndef PWR_CR5
#define PWR_CR5 MMIO32(POWER_CONTROL_BASE + 0x80)
#define PWR_CR5_R1MODE (1u << 8)
#endif

void clock_configure_pll(const struct pll_plan *pll) {
    uint32_t source = board.hse == HSE_NONE ? RCC_PLLCFGR_PLLSRC_HSI16 : RCC_PLLCFGR_PLLSRC_HSE;
    rcc_set_main_pll(source, pll->m, pll->n, 0, 0, pll->core / 2 - 1);
}

void clock_feed_rng(void) {
    if (board.rng == RNG_FROM_HSI48) {
        rcc_osc_on(RCC_HSI48);
        WAIT_FOR("the RNG's oscillator (HSI48)", rcc_is_osc_ready(RCC_HSI48));
        rcc_set_clock48_source(RCC_CCIPR_CLK48SEL_HSI48);
    } else {
        rcc_set_msi_range(RCC_CR_MSIRANGE_48MHZ);
        WAIT_FOR("the RNG's oscillator (MSI)", rcc_is_osc_ready(RCC_MSI));
        rcc_set_clock48_source(RCC_CCIPR_CLK48SEL_MSI);
    }
    clock_enable_gate(RCC_RNG);
}

void power_set_boost(int boost) {
    clock_enable_gate(RCC_PWR);
    PWR_CR5 = (PWR_CR5 & ~PWR_CR5_R1MODE) | (boost ? 0 : PWR_CR5_R1MODE);
}

void power_validate_vddio2(void) {
    clock_enable_gate(RCC_PWR);
    PWR_CR2 |= PWR_CR2_IOSV;
}
