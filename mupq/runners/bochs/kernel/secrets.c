/* The marks of harness/ct/marks.h, with which runs that differ only in their secrets are made.
 *
 * A first run keeps its secrets, and logs each value that it makes public. A later run is given
 * that log and a variation. Its secrets are replaced as they are marked, and each value that it
 * makes public is replaced with the first run's. The kernel does this because its work is not
 * traced. */
#include "kernel.h"

/* The file "variation" holds one byte: the value of every secret byte, or this for random ones. */
#define RANDOM_BYTES 1

void secrets_mark(uint8_t *bytes, uint64_t count) {
    static uint64_t state; /* of a linear congruential generator mod 2^64 */
    const uint8_t *variation = request_file("variation").start;
    if (!variation) {
        reply_count_secrets(count);
        return;
    }
    for (uint64_t index = 0; index < count; index++) {
        state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
        bytes[index] = *variation == RANDOM_BYTES ? state >> 56 : *variation;
    }
}

void secrets_publish(uint8_t *bytes, uint64_t count) {
    static uint64_t used;
    const struct bytes log = request_file("published");
    const uint64_t heading[2] = {(uint64_t)bytes, count};
    if (!log.start) {
        reply_write(PUBLISHED, heading, sizeof heading);
        reply_write(PUBLISHED, bytes, count);
        return;
    }
    uint64_t logged[2] = {0, 0};
    copy(logged, log.start + used, used < log.count ? sizeof logged : 0);
    if (logged[0] != heading[0] || logged[1] != heading[1]) {
        give_up("a secret decides which bytes are made public, at ", heading[0]);
    }
    const uint8_t *value = log.start + used + sizeof heading;
    used += sizeof heading + count;
    /* Bytes that are the same already may be read-only. */
    for (uint64_t index = 0; index < count; index++) {
        if (bytes[index] != value[index]) {
            copy(bytes + index, value + index, count - index);
            break;
        }
    }
}
