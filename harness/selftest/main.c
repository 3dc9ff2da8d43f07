/* The board self-test: the clock, the random generator, and measured beside modelled cycles. */
#include "protocol.h"
#include "table.h"

#define CONSOLE_BAUD 38400
#define BITS_A_CHARACTER 10
/* More than any console's transmit queue holds. */
#define QUEUE_CHARACTERS 36
#define TIMED_CHARACTERS 60
#define CLOCK_TOLERANCE_PERCENT 5

#define RANDOM_BYTES 1024
/* Six standard deviations of the number of ones: 6 * sqrt(8 * RANDOM_BYTES) / 2. */
#define ONES_TOLERANCE 272

static void send_value(const char *before, uint64_t value, const char *after) {
    hal_write_str(before);
    hal_write_decimal(value);
    hal_send_str(after);
}

static uint64_t distance(uint64_t a, uint64_t b) {
    return a > b ? a - b : b - a;
}

static void write_dots(unsigned count) {
    while (count-- > 0) {
        hal_write_str(".");
    }
}

/* A console that can be read runs at its baud rate by the host's clock. So once its queue is full,
 * the pace of its characters is an outside measure of time. */
static uint64_t hertz_by_console(void) {
    write_dots(QUEUE_CHARACTERS);
    uint64_t start = hal_get_time();
    write_dots(TIMED_CHARACTERS);
    uint64_t cycles = hal_get_time() - start;
    hal_send_str("");
    return cycles * CONSOLE_BAUD / (BITS_A_CHARACTER * TIMED_CHARACTERS);
}

static void send_clock(void) {
    if (!hal_has_cycle_counter()) {
        hal_send_str("clock: skipped, since this platform has no cycle counter");
        return;
    }
    uint64_t measured = hertz_by_console(), nominal = hal_get_clock_hz();
    send_value("clock, measured against the console: ", measured, " Hz");
    if (nominal != 0) {
        send_value("clock, nominal: ", nominal, " Hz");
        if (100 * distance(measured, nominal) > CLOCK_TOLERANCE_PERCENT * nominal) {
            hal_send_str("warning: the two differ, so do not trust this platform's cycles");
        }
    }
}

static void send_random_generator(void) {
    uint8_t bytes[RANDOM_BYTES];
    unsigned ones = 0;

    if (!hal_has_rng()) {
        hal_send_str("RNG: skipped, since this platform has none");
        return;
    }
    uint64_t start = hal_get_time();
    hal_random_bytes(bytes, 4);
    uint64_t started = hal_get_time();
    hal_random_bytes(bytes, sizeof bytes);
    uint64_t end = hal_get_time();
    for (size_t i = 0; i < sizeof bytes; i++) {
        ones += (unsigned)__builtin_popcount(bytes[i]);
    }
    send_value("RNG, first word, measured: ", started - start, " cycles");
    send_value("RNG, each later word, measured: ", (end - started) / (sizeof bytes / 4), " cycles");
    hal_write_str("RNG, ones: ");
    hal_write_decimal(ones);
    send_value(" in ", 8 * sizeof bytes, " bits");
    require(distance(ones, 4 * sizeof bytes) <= ONES_TOLERANCE, "RNG: its bits are biased");
}

int main(void) {
    protocol_begin(CLOCK_BENCHMARK);
    hal_send_str("Self-test of " PLATFORM_NAME ", at the benchmark clock");
    send_clock();
    send_random_generator();
    send_core_table();
    protocol_end();
    return 0;
}
