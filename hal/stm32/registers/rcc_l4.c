/* Clocks and power of the L4 and L4+. */
#include "field.h"
#include "rcc.h"

#define RCC_CR_MSIRDY (1u << 1)
#define RCC_CR_MSIRGSEL (1u << 3)
#define RCC_CR_MSIRANGE (15u << 4)
#define RCC_CR_MSIRANGE_48MHZ (11u << 4)
#define RCC_PLLCFGR RCC(0x0C)
#define RCC_PLLCFGR_PLLSRC_HSI16 2u
#define RCC_PLLCFGR_PLLSRC_HSE 3u
#define RCC_PLLCFGR_PLLREN (1u << 24)
#define RCC_CCIPR RCC(0x88)
#define RCC_CCIPR_CLK48SEL (3u << 26)
#define RCC_CCIPR_CLK48SEL_HSI48 (0u << 26)
#define RCC_CCIPR_CLK48SEL_MSI (3u << 26)
#define RCC_CRRCR RCC(0x98)
#define RCC_CRRCR_HSI48ON (1u << 0)
#define RCC_CRRCR_HSI48RDY (1u << 1)
#define PWR_GATE GATE(0x58, 28)
#define RNG_GATE GATE(0x4C, 18)

#define PWR_CR2 REGISTER(0x40007004)
#define PWR_CR2_IOSV (1u << 9)
#define PWR_CR5 REGISTER(0x40007080)
#define PWR_CR5_R1MODE (1u << 8)

const struct rcc_layout rcc_layout = {
    .base = 0x40021000,
    .cfgr_offset = 0x08,
    .sources = {[SOURCE_HSI] = {8, 10, 1}, [SOURCE_HSE] = {16, 17, 2}, [SOURCE_PLL] = {24, 25, 3}},
    .ppre1_shift = 8,
    .flash_acr = 0x40022000,
    .latency_mask = 15,
    .accelerators = 7 << 8, /* PRFTEN, ICEN, DCEN */
};

void clock_configure_pll(const struct pll_plan *pll) {
    uint32_t source = board.hse == HSE_NONE ? RCC_PLLCFGR_PLLSRC_HSI16 : RCC_PLLCFGR_PLLSRC_HSE;
    RCC_PLLCFGR =
        source | (pll->m - 1) << 4 | pll->n << 8 | RCC_PLLCFGR_PLLREN | (pll->core / 2 - 1) << 25;
}

void clock_feed_rng(void) {
    if (board.rng == RNG_FROM_HSI48) {
        RCC_CRRCR |= RCC_CRRCR_HSI48ON;
        WAIT_FOR("the RNG's oscillator (HSI48)", RCC_CRRCR & RCC_CRRCR_HSI48RDY);
        set_field(&RCC_CCIPR, RCC_CCIPR_CLK48SEL, RCC_CCIPR_CLK48SEL_HSI48);
    } else {
        /* MSI has been on and ready since reset, so its range may change. */
        set_field(&RCC_CR, RCC_CR_MSIRANGE, RCC_CR_MSIRANGE_48MHZ | RCC_CR_MSIRGSEL);
        WAIT_FOR("the RNG's oscillator (MSI)", RCC_CR & RCC_CR_MSIRDY);
        set_field(&RCC_CCIPR, RCC_CCIPR_CLK48SEL, RCC_CCIPR_CLK48SEL_MSI);
    }
    clock_enable_gate(RNG_GATE);
}

void power_set_boost(int boost) {
    clock_enable_gate(PWR_GATE);
    set_field(&PWR_CR5, PWR_CR5_R1MODE, boost ? 0 : PWR_CR5_R1MODE);
}

void power_validate_vddio2(void) {
    clock_enable_gate(PWR_GATE);
    PWR_CR2 |= PWR_CR2_IOSV;
}
