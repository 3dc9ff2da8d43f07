/* What the RCC and the flash interface have in common on the F3, F4 and L4. */
#include "rcc.h"

#include "field.h"

#define RCC_CFGR RCC(rcc_layout.cfgr_offset)
#define RCC_CR_HSEBYP (1u << 18)
#define RCC_CFGR_SW 3u
#define RCC_CFGR_SWS_SHIFT 2
#define RCC_CFGR_HPRE (15u << 4)
#define RCC_CFGR_HPRE_DIV2 (8u << 4)
#define FLASH_ACR REGISTER(rcc_layout.flash_acr)

/* The clock arrives two bus cycles after the store, which reading back outlasts. */
void clock_enable_gate(uint32_t gate) {
    RCC(gate >> 5) |= 1u << (gate & 31);
    (void)RCC(gate >> 5);
}

void clock_start(enum clock_source source) {
    RCC_CR |= 1u << rcc_layout.sources[source].on_bit;
}

void clock_bypass_hse(void) {
    RCC_CR |= RCC_CR_HSEBYP;
}

int clock_is_ready(enum clock_source source) {
    return RCC_CR >> rcc_layout.sources[source].ready_bit & 1;
}

void clock_stop_pll(void) {
    RCC_CR &= ~(1u << rcc_layout.sources[SOURCE_PLL].on_bit);
}

void clock_select(enum clock_source source) {
    set_field(&RCC_CFGR, RCC_CFGR_SW, rcc_layout.sources[source].code);
}

int clock_is_selected(enum clock_source source) {
    return (RCC_CFGR >> RCC_CFGR_SWS_SHIFT & RCC_CFGR_SW) == rcc_layout.sources[source].code;
}

/* PPRE2's three bits follow PPRE1's. */
void clock_divide(unsigned ahb, unsigned apb1, unsigned apb2) {
    uint32_t ppre = apb_code(apb2) << 3 | apb_code(apb1);
    set_field(&RCC_CFGR, RCC_CFGR_HPRE | 0x3Fu << rcc_layout.ppre1_shift,
              (ahb == 2 ? RCC_CFGR_HPRE_DIV2 : 0) | ppre << rcc_layout.ppre1_shift);
}

void flash_set_wait_states(unsigned count) {
    set_field(&FLASH_ACR, rcc_layout.latency_mask, rcc_layout.accelerators | count);
}

unsigned flash_get_wait_states(void) {
    return FLASH_ACR & rcc_layout.latency_mask;
}
