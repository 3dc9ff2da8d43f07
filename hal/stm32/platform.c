/* Start, console and end of a run on an STM32. */
#include "stm32.h"

#define DBGMCU_CR REGISTER(0xE0042004)
#define DBGMCU_CR_DBG_SLEEP 1u

/* Without DBG_SLEEP a sleeping core's bus stops, and a flasher may fail to attach. */
static NORETURN void idle(void) {
    cycles_stop();
    DBGMCU_CR |= DBGMCU_CR_DBG_SLEEP;
    for (;;) {
        __asm__ volatile("wfi");
    }
}

/* A dead console cannot report itself. The host reports the silence. */
static void drain_console(void) {
    if (!POLL(console_is_idle())) {
        idle();
    }
}

void platform_putc(char byte) {
    if (!POLL(console_has_room())) {
        idle();
    }
    console_put((uint8_t)byte);
}

void fail_timeout(const char *what) {
    hal_fail_with((const char *[]){"timed out waiting for ", what, NULL});
}

/* The console starts on the reset clock, so that it can tell why no other clock does. */
void platform_start(void) {
    if (board.console.needs_vddio2) {
        power_validate_vddio2();
    }
    clock_enable_gate(board.console.port_gate);
    clock_enable_gate(board.console.uart_gate);
    console_connect_pin(board.console.tx_pin);
    console_connect_pin(board.console.rx_pin);
    console_start(board.reset_hz);
    protection_start();
    cycles_start();
}

void hal_setup(enum clock_mode mode) {
    drain_console();
    random_suspend();
    clock_follow_plan(mode == CLOCK_FAST ? &board.fast : &board.benchmark);
}

void platform_exit(int status) {
    (void)status;
    drain_console();
    idle();
}
