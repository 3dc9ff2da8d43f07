/* What a family's drivers may leave out. A board that asks for it all the same is told so. */
#include "stm32.h"

#define ABSENT(what) hal_fail("this chip's drivers have no " what)

__attribute__((weak)) void clock_configure_pll(const struct pll_plan *pll) {
    (void)pll;
    ABSENT("PLL");
}

__attribute__((weak)) void clock_feed_rng(void) {
    ABSENT("clock for an RNG");
}

__attribute__((weak)) void power_set_boost(int boost) {
    (void)boost;
    ABSENT("boost mode");
}

__attribute__((weak)) void power_validate_vddio2(void) {
    ABSENT("VDDIO2");
}

__attribute__((weak)) void random_start(void) {
    ABSENT("RNG");
}

__attribute__((weak)) void random_stop(void) {
    ABSENT("RNG");
}

__attribute__((weak)) void random_clear_errors(void) {
    ABSENT("RNG");
}

__attribute__((weak)) uint32_t random_status(void) {
    ABSENT("RNG");
}

__attribute__((weak)) uint32_t random_read(void) {
    ABSENT("RNG");
}
