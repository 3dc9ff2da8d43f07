#include "kernels.h"

#include "protocol.h"

MEASURED void measured_kernel(void (*run)(void *), void *context) {
    run(context);
}

void time_kernel(const char *name, uint64_t products, void (*run)(void *), void *context) {
    hal_send_str("kernel:");
    hal_send_str(name);
    send_unsignedll("products:", products);
    hal_spraystack();
    measured_kernel(run, context);
    send_unsignedll("stack usage:", hal_checkstack());
    send_stack_spill();
}
