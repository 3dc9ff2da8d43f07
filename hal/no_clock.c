/* Defaults for a platform with no clock to set and no cycle counter. QEMU's timers follow the
 * host's time, so they must not be passed off as cycles. */
#include "hal.h"

__attribute__((weak)) void hal_setup(enum clock_mode mode) {
    (void)mode;
}

__attribute__((weak)) int hal_has_cycle_counter(void) {
    return 0;
}

__attribute__((weak)) uint64_t hal_get_time(void) {
    return 0;
}

__attribute__((weak)) uint32_t hal_get_clock_hz(void) {
    return 0;
}
