/* Exercises an STM32's HAL. Each letter of the job's first message is a step, and the job's
 * iteration count is the size of the steps that have one. */
#include "job.h"
#include "sendfn.h"
#ifdef FLASH_STORE_BOARD_RAM
#include "flash_store.h"
#endif

#define SYSTICK_BITS 24

static void set_clock(enum clock_mode mode) {
    hal_setup(mode);
    send_unsigned("hz:", hal_get_clock_hz());
}

static void draw_random(void) {
    uint8_t bytes[32];
    hal_random_bytes(bytes, sizeof bytes);
    hal_write_hex(bytes, sizeof bytes);
    hal_send_str("");
}

/* Reads the time without pause. With `masked`, the first reading after a wrap precedes its
 * interrupt. */
static void watch_wraps(uint32_t wraps, int masked) {
    uint64_t last = hal_get_time();
    while (last >> SYSTICK_BITS < wraps) {
        if (masked) {
            __asm__ volatile("cpsid i" : : : "memory");
        }
        uint64_t now = hal_get_time(), again = hal_get_time();
        __asm__ volatile("cpsie i" : : : "memory");
        if (now < last || again < now) {
            hal_fail("time ran backwards");
        }
        last = again;
    }
    send_unsignedll("time:", last);
}

/* Two instructions a turn. */
static void time_loop(uint32_t turns) {
    uint64_t start = hal_get_time();
    __asm__ volatile("1: subs %0, #1\n bne 1b" : "+r"(turns) : : "cc");
    send_unsignedll("cycles:", hal_get_time() - start);
}

__attribute__((noinline)) static uint32_t recurse(uint32_t depth) {
    volatile uint32_t frame[8] = {depth};
    return depth ? recurse(depth - 1) + frame[0] : 0;
}

#ifdef FLASH_STORE_BOARD_RAM
static void store_in_flash(uint32_t bytes) {
    flash_store_reset(job_end());
    sink *out = flash_store_open(bytes);
    uint8_t piece[251];
    for (size_t i = 0; i < sizeof piece; i++) {
        piece[i] = (uint8_t)i;
    }
    for (uint32_t done = 0; done < bytes; done += sizeof piece) {
        /* Closing reports a failure. */
        (void)out->write(out, piece, bytes - done < sizeof piece ? bytes - done : sizeof piece);
    }
    send_unsigned("stored at:", (uintptr_t)flash_store_close());
}
#endif

static void step(char letter, uint32_t size) {
    switch (letter) {
    case 'b':
    case 'f':
        set_clock(letter == 'f' ? CLOCK_FAST : CLOCK_BENCHMARK);
        break;
    case 'r':
        draw_random();
        break;
    case 'w':
    case 'm':
        watch_wraps(size, letter == 'm');
        break;
    case 'l':
        time_loop(size);
        break;
    case 'v':
        __asm__ volatile("vmov s0, %0" : : "r"(size) : "s0");
        break;
    case 's':
        send_unsigned("sum:", recurse(size));
        break;
#ifdef FLASH_STORE_BOARD_RAM
    case 'k':
        store_in_flash(size);
        break;
#endif
    default:
        hal_fail("no such step");
    }
}

int main(void) {
    job_reader job;
    job_record record;
    job_open_with_records(&job, 0);
    job_next(&job, &record);
    for (size_t i = 0; i < record.message_bytes; i++) {
        step((char)record.message[i], job.iterations);
    }
    hal_send_str("#");
    return 0;
}
