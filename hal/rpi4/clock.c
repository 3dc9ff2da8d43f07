/* The cycle counter, and notes on what it counts. config.txt sets one clock for both modes. */
#include "deadline.h"
#include "mailbox.h"
#include "platform.h"

#define PMCR_E (1u << 0)
#define PMCR_C (1u << 2)
#define PMCR_LC (1u << 6)
#define PMCNTEN_C (1u << 31)
#define ISAR0_AES (0xFu << 4)

/* Bits 0 to 3 of the flags say what holds now, bits 16 to 19 what has happened since boot. */
static const char *const throttling_names[] = {"under-voltage", "frequency capped", "throttled",
                                               "soft temperature limit"};
#define SINCE_BOOT_SHIFT 16

static void note_unknown(const char *what, const char *reason) {
    hal_write_str(what);
    hal_write_str(" unknown: ");
    hal_send_str(reason);
}

static void note_clock(void) {
    uint32_t hertz;
    const char *problem = mailbox_arm_clock(&hertz);
    if (problem != NULL) {
        note_unknown("note: Arm clock", problem);
        return;
    }
    hal_write_str("note: Arm clock ");
    hal_write_decimal(hertz);
    hal_send_str(" Hz");
}

static void note_throttling(void) {
    uint32_t flags;
    const char *problem = mailbox_throttling(&flags);
    if (problem != NULL) {
        note_unknown("note: throttling flags", problem);
        return;
    }
    const uint8_t bytes[] = {flags >> 24, flags >> 16, flags >> 8, flags};
    hal_write_str("note: throttling flags 0x");
    hal_write_hex(bytes, sizeof bytes);
    for (unsigned bit = 0; bit < sizeof throttling_names / sizeof *throttling_names; bit++) {
        int now = flags >> bit & 1;
        if (now || (flags >> (SINCE_BOOT_SHIFT + bit) & 1)) {
            hal_write_str(", ");
            hal_write_str(throttling_names[bit]);
            hal_write_str(now ? " now" : " since boot");
        }
    }
    hal_send_str("");
}

static void start_cycle_counter(void) {
    WRITE_SYSTEM_REGISTER(pmccfiltr_el0, 0); /* counts at EL1, where programs run */
    WRITE_SYSTEM_REGISTER(pmcntenset_el0, PMCNTEN_C);
    WRITE_SYSTEM_REGISTER(pmcr_el0, PMCR_E | PMCR_C | PMCR_LC);
    uint64_t first = hal_get_time();
    if (!WAIT_FOR(hal_get_time() != first, 10)) {
        hal_fail("timed out waiting for the cycle counter to move");
    }
}

void hal_setup(enum clock_mode mode) {
    (void)mode;
    start_cycle_counter();
    if (READ_SYSTEM_REGISTER(id_aa64isar0_el1) & ISAR0_AES) {
        hal_send_str("note: this core has AES, so it is no Pi 4; emulated cycles mean nothing");
    }
    note_clock();
    note_throttling();
}

int hal_has_cycle_counter(void) {
    return 1;
}

uint64_t hal_get_time(void) {
    __asm__ volatile("isb" : : : "memory");
    return READ_SYSTEM_REGISTER(pmccntr_el0);
}

uint32_t hal_get_clock_hz(void) {
    uint32_t hertz;
    const char *problem = mailbox_arm_clock(&hertz);
    if (problem != NULL) {
        hal_fail_with((const char *const[]){"Arm clock: ", problem, NULL});
    }
    return hertz;
}
