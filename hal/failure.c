/* The ERROR lines with which a run ends early. */
#include "platform.h"

/* A push faults before it moves the stack pointer. The longest reach is that of AArch64's STP. */
#define LONGEST_PUSH 1024

static const char *current_context;

void hal_set_failure_context(const char *context) {
    current_context = context;
}

void failure_begin(const char *reason) {
    console_finish_line();
    hal_write_str("ERROR ");
    hal_write_str(reason);
}

void failure_end(void) {
    if (current_context != NULL) {
        hal_write_str(" (");
        hal_write_str(current_context);
        hal_write_str(")");
    }
    console_finish_line();
    platform_exit(1);
}

void hal_fail(const char *reason) {
    failure_begin(reason);
    failure_end();
}

void hal_fail_with(const char *const parts[]) {
    failure_begin("");
    for (; *parts != NULL; parts++) {
        hal_write_str(*parts);
    }
    failure_end();
}

void fail_exit(int status) {
    failure_begin("exit called with status ");
    hal_write_str(status < 0 ? "-" : "");
    hal_write_decimal(status < 0 ? -(int64_t)status : status);
    failure_end();
}

void fail_assertion(const char *file, unsigned line, const char *condition) {
    failure_begin("assertion failed at ");
    hal_write_str(file);
    hal_write_str(":");
    hal_write_decimal(line);
    hal_write_str(": ");
    hal_write_str(condition);
    failure_end();
}

void fail_if_stack_overflow(uintptr_t stack_pointer, uintptr_t address) {
    uintptr_t limit = platform_stack_limit();
    uintptr_t lowest = stack_pointer - address <= LONGEST_PUSH ? address : stack_pointer;
    /* The difference is signed because a huge frame can take the pointer below address 0. */
    intptr_t excess = (intptr_t)(limit - lowest);
    if (excess > 0) {
        failure_begin("stack overflow by at least ");
        hal_write_decimal((uint64_t)excess);
        hal_write_str(" bytes");
        failure_end();
    }
}
