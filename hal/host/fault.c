/* Names the ways in which a process ends early: signals, and the calls that the linker wraps. */
#define _GNU_SOURCE
#include <signal.h>
#include <ucontext.h>

#include "host.h"

#if defined(__x86_64__)
#define STACK_POINTER(context) ((context)->uc_mcontext.gregs[REG_RSP])
#elif defined(__aarch64__)
#define STACK_POINTER(context) ((context)->uc_mcontext.sp)
#else
#error "the host platform needs Linux on x86-64 or AArch64"
#endif

static const char *const names[] = {
    [SIGSEGV] = "SIGSEGV (invalid memory access)",
    [SIGBUS] = "SIGBUS (bus error)",
    [SIGILL] = "SIGILL (undefined instruction)",
    [SIGFPE] = "SIGFPE (arithmetic error)",
    [SIGTRAP] = "SIGTRAP (breakpoint)",
    [SIGABRT] = "SIGABRT (aborted by the C library)",
};

static void report_fault(int number, siginfo_t *details, void *context) {
    uintptr_t address = (uintptr_t)details->si_addr;
    if (number == SIGSEGV) {
        fail_if_stack_overflow((uintptr_t)STACK_POINTER((ucontext_t *)context), address);
    }
    failure_begin("fault: ");
    hal_write_str(names[number]);
    if (number != SIGABRT) {
        hal_write_str(", address ");
        console_write_address(address);
    }
    failure_end();
}

void host_catch_faults(void) {
    static uint8_t handler_stack[1 << 17];
    stack_t alternate;
    /* A sanitiser brings a stack of its own, which it expects to find again. */
    if (sigaltstack(NULL, &alternate) != 0 || (alternate.ss_flags & SS_DISABLE)) {
        alternate = (stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack};
        if (sigaltstack(&alternate, NULL) != 0) {
            hal_fail("cannot give the fault handler a stack");
        }
    }
    struct sigaction action = {.sa_sigaction = report_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (unsigned number = 0; number < sizeof names / sizeof names[0]; number++) {
        if (names[number] != NULL && sigaction((int)number, &action, NULL) != 0) {
            hal_fail("cannot install the fault handler");
        }
    }
}

void __wrap_exit(int status) {
    fail_exit(status);
}

void __wrap__exit(int status) {
    fail_exit(status);
}

void __wrap__Exit(int status) {
    fail_exit(status);
}

void __wrap_abort(void) {
    hal_fail("abort called");
}

void __wrap___assert_fail(const char *condition, const char *file, unsigned line,
                          const char *function) {
    (void)function;
    fail_assertion(file, line, condition);
}
