/* The hardware RNG, with the checks that ST's manuals ask for. It starts on first use. */
#include "stm32.h"

#define MOST_RESTARTS 3

/* After a seed error the L4+ may hold this many words made from the bad seed. */
#define PIPELINE_WORDS 12

static int running;
static uint32_t previous;

/* Gives 0 after a seed error. The status is read again, since an error may spoil a ready word. */
static int try_word(uint32_t *word) {
    const uint32_t errors = RANDOM_CLOCK_ERROR | RANDOM_SEED_ERROR;
    WAIT_FOR("a word from the RNG", random_status() & (RANDOM_READY | errors));
    if (!(random_status() & errors)) {
        *word = random_read();
    }
    uint32_t status = random_status();
    if (status & RANDOM_CLOCK_ERROR) {
        hal_fail("RNG: clock error");
    }
    return !(status & RANDOM_SEED_ERROR);
}

/* The last word dropped here is the one that the first word in use is compared with. */
static int restart(void) {
    random_stop();
    random_clear_errors();
    random_start();
    for (unsigned i = 0; i <= PIPELINE_WORDS; i++) {
        if (!try_word(&previous)) {
            return 0;
        }
    }
    return 1;
}

static uint32_t next_word(void) {
    uint32_t word = 0;
    for (unsigned restarts = 0; !(running && try_word(&word)); restarts++) {
        if (restarts == MOST_RESTARTS) {
            hal_fail("RNG: seed error that restarts do not clear");
        }
        running = restart();
    }
    if (word == previous) {
        hal_fail("RNG: stuck, the same word came twice");
    }
    previous = word;
    return word;
}

int hal_has_rng(void) {
    return board.rng != RNG_ABSENT;
}

void hal_random_bytes(uint8_t *out, size_t count) {
    if (!hal_has_rng()) {
        hal_fail("RNG: this chip has none");
    }
    if (!running) {
        clock_feed_rng();
    }
    uint32_t word = 0;
    for (size_t i = 0; i < count; i++) {
        word = i % 4 == 0 ? next_word() : word >> 8;
        out[i] = (uint8_t)word;
    }
}

void random_suspend(void) {
    if (running) {
        random_stop();
        running = 0;
    }
}
