/* Clocks and flash timing through libopencm3. Its rcc_clock_setup_* and rcc_wait_* calls go unused,
 * since they wait without bound and know no boost mode. */
#include <libopencm3/cm3/assert.h>
#include <libopencm3/stm32/flash.h>
#include <libopencm3/stm32/rcc.h>

#include "stm32/stm32.h"

/* The L4's headers call the internal oscillator HSI16. */
#ifdef RCC_CFGR_SW_HSI16
#define RCC_HSI RCC_HSI16
#define RCC_CFGR_SW_HSI RCC_CFGR_SW_HSI16
#endif

static const struct {
    enum rcc_osc oscillator;
    uint32_t code;
} sources[] = {
    [SOURCE_HSI] = {RCC_HSI, RCC_CFGR_SW_HSI},
    [SOURCE_HSE] = {RCC_HSE, RCC_CFGR_SW_HSE},
    [SOURCE_PLL] = {RCC_PLL, RCC_CFGR_SW_PLL},
};

/* The library's own version loops for ever. */
void cm3_assert_failed(void) {
    hal_fail("assertion failed in libopencm3");
}

void clock_enable_gate(uint32_t gate) {
    rcc_periph_clock_enable((enum rcc_periph_clken)gate);
    (void)RCC_CR; /* outlasts the two bus cycles until the clock arrives */
}

void clock_start(enum clock_source source) {
    rcc_osc_on(sources[source].oscillator);
}

void clock_bypass_hse(void) {
    rcc_osc_bypass_enable(RCC_HSE);
}

int clock_is_ready(enum clock_source source) {
    return rcc_is_osc_ready(sources[source].oscillator);
}

void clock_stop_pll(void) {
    rcc_osc_off(RCC_PLL);
}

void clock_select(enum clock_source source) {
    rcc_set_sysclk_source(sources[source].code);
}

int clock_is_selected(enum clock_source source) {
    return (RCC_CFGR >> RCC_CFGR_SWS_SHIFT & RCC_CFGR_SWS_MASK) == sources[source].code;
}

void clock_divide(unsigned ahb, unsigned apb1, unsigned apb2) {
    rcc_set_ppre1(apb_code(apb1));
    rcc_set_ppre2(apb_code(apb2));
    rcc_set_hpre(ahb == 2 ? RCC_CFGR_HPRE_DIV2 : RCC_CFGR_HPRE_NODIV);
}

void flash_set_wait_states(unsigned count) {
    flash_set_ws(count);
    flash_prefetch_enable();
#ifdef FLASH_ACR_ICEN
    flash_icache_enable();
    flash_dcache_enable();
#endif
}

unsigned flash_get_wait_states(void) {
    return FLASH_ACR & FLASH_ACR_LATENCY_MASK;
}
