#include "kernels.h"

#include "job.h"
#include "protocol.h"
#include "timing/turn.h"

MEASURED void measured_kernel(void (*run)(void *), void *context) {
    run(context);
}

void time_kernel(const char *name, uint64_t products, void (*run)(void *), void *context) {
#ifdef TAKES_TURNS
    if (job_end() != NULL) {
        turn_repeat_kernel(name, run, context, __builtin_dwarf_cfa());
        return;
    }
#endif
    hal_send_str("kernel:");
    hal_send_str(name);
    send_unsignedll("products:", products);
    hal_spraystack();
    measured_kernel(run, context);
    send_unsignedll("stack usage:", hal_checkstack());
    send_stack_spill();
}
