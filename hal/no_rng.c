/* Defaults for a platform with no hardware RNG. */
#include "hal.h"

__attribute__((weak)) int hal_has_rng(void) {
    return 0;
}

__attribute__((weak)) void hal_random_bytes(uint8_t *out, size_t count) {
    (void)out;
    (void)count;
    hal_fail("RNG: this platform has none");
}
