/* Names an AArch64 exception. */
#include "platform.h"
#include "system_registers.h"

/* ESR_EL1 [31:26] */
enum exception_class {
    UNKNOWN_REASON = 0x00,
    SUPERVISOR_CALL = 0x15,
    INSTRUCTION_ABORT = 0x21,
    PC_ALIGNMENT = 0x22,
    DATA_ABORT = 0x25,
    SP_ALIGNMENT = 0x26,
    SYSTEM_ERROR = 0x2F,
    BREAKPOINT = 0x3C,
};

static const char *name_of(enum exception_class class) {
    switch (class) {
    case UNKNOWN_REASON:
        return "undefined instruction";
    case SUPERVISOR_CALL:
        return "supervisor call";
    case INSTRUCTION_ABORT:
        return "instruction abort";
    case PC_ALIGNMENT:
        return "misaligned pc";
    case DATA_ABORT:
        return "data abort";
    case SP_ALIGNMENT:
        return "misaligned stack pointer";
    case SYSTEM_ERROR:
        return "SError";
    case BREAKPOINT:
        return "breakpoint";
    }
    return "unexpected exception";
}

NORETURN void report_fault(void) {
    enum exception_class class = READ_SYSTEM_REGISTER(esr_el1) >> 26 & 0x3F;
    uintptr_t address = class == DATA_ABORT ? READ_SYSTEM_REGISTER(far_el1) : 0;
    fail_if_stack_overflow(READ_SYSTEM_REGISTER(sp_el0), address);

    failure_begin("fault: ");
    hal_write_str(name_of(class));
    hal_write_str(" at pc ");
    console_write_address(READ_SYSTEM_REGISTER(elr_el1));
    if (class == DATA_ABORT) {
        hal_write_str(", address ");
        console_write_address(address);
    }
    failure_end();
}
