/* Runs any program whose calls go through shims.S, and then prints "routine REACHED CHANGED" for
 * each of them, in order. */
#include "hal.h"

typedef struct {
    uintptr_t address, reached, changed;
} routine;

extern const routine shim_routines[], shim_routines_end[];

int __real_main(void);

int __wrap_main(void) {
    const int status = __real_main();

    for (const routine *each = shim_routines; each < shim_routines_end; each++) {
        hal_write_str(each->reached ? "routine 1 " : "routine 0 ");
        hal_write_decimal(each->changed);
        hal_send_str("");
    }
    return status;
}
