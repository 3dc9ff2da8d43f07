/* The order in which ST's manuals let the clock change. The regulator stays in the range that it
 * has out of reset, which is its fastest but for boost. */
#include "stm32.h"

/* 1 us at half of 120 MHz is 60 cycles, and a turn of the loop takes three or more. */
#define BOOST_STEP_TURNS 60

static const struct clock_plan *current;

static const char *const ready_names[] = {
    [SOURCE_HSI] = "the internal oscillator (HSI)",
    [SOURCE_HSE] = "the crystal or external clock (HSE)",
    [SOURCE_PLL] = "the PLL to lock",
};

static void start(enum clock_source source) {
    clock_start(source);
    WAIT_FOR(ready_names[source], clock_is_ready(source));
}

static void switch_to(enum clock_source source) {
    clock_select(source);
    WAIT_FOR("the system clock to switch", clock_is_selected(source));
}

/* The console follows each step, so that it can report the next one's failure. */
static void divide(uint32_t system_hz, unsigned ahb, unsigned apb1, unsigned apb2) {
    clock_divide(ahb, apb1, apb2);
    console_start(system_hz / ahb / (board.console.apb == 1 ? apb1 : apb2));
}

/* To and from more than 80 MHz, the core must spend 1 us at half speed. */
static void hold_boost_step(void) {
    for (unsigned turn = 0; turn < BOOST_STEP_TURNS; turn++) {
        __asm__ volatile("nop");
    }
}

/* HSI suits every flash and regulator setting, and frees the PLL. */
static void retreat_to_hsi(void) {
    int boosted = current != NULL && current->boost;
    start(SOURCE_HSI);
    if (boosted) {
        divide(current->hz, 2, current->apb1_divisor, current->apb2_divisor);
        hold_boost_step();
    }
    switch_to(SOURCE_HSI);
    divide(board.hsi_hz, 1, 1, 1);
    clock_stop_pll();
    WAIT_FOR("the PLL to stop", !clock_is_ready(SOURCE_PLL));
    if (boosted) {
        power_set_boost(0);
    }
}

static void start_sources(const struct clock_plan *plan) {
    if (board.hse != HSE_NONE && !clock_is_ready(SOURCE_HSE)) {
        if (board.hse == HSE_EXTERNAL_CLOCK) {
            clock_bypass_hse();
        }
        start(SOURCE_HSE);
    }
    if (plan->pll.n != 0) {
        clock_configure_pll(&plan->pll);
        start(SOURCE_PLL);
    }
}

void clock_follow_plan(const struct clock_plan *plan) {
    retreat_to_hsi();
    divide(board.hsi_hz, plan->boost ? 2 : 1, plan->apb1_divisor, plan->apb2_divisor);
    if (plan->boost) {
        power_set_boost(1);
    }
    flash_set_wait_states(plan->wait_states);
    WAIT_FOR("the flash wait states", flash_get_wait_states() == plan->wait_states);
    start_sources(plan);
    switch_to(plan->source);
    if (plan->boost) {
        hold_boost_step();
    }
    divide(plan->hz, 1, plan->apb1_divisor, plan->apb2_divisor);
    current = plan;
}

uint32_t hal_get_clock_hz(void) {
    return current != NULL ? current->hz : board.reset_hz;
}
