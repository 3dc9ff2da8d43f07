/* Timing kernels one by one, for `./benchmarks.py --kernels`. A program named kernels.c calls
 * time_kernel() between protocol_begin() and protocol_end(). */
#ifndef HARNESS_KERNELS_H
#define HARNESS_KERNELS_H

#include <stdint.h>

/* Sends the name and the kernel's count of multiply-adds, which gives its arithmetic floor (0: it
 * has none), and then calls run(context) once through measured_kernel(), which an emulator counts.
 * A name is printable ASCII, and differs from the program's other names. `run` sends nothing.
 *
 * To time a kernel, the host repeats the call, and restores the stack in between. So all that `run`
 * changes must lie on the caller's stack, as `context` must unless it is NULL. */
void time_kernel(const char *name, uint64_t products, void (*run)(void *), void *context);

#endif
