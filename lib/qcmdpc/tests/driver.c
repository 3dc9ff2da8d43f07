/* Runs the toolbox for tests/toolbox/test_toolbox.py. A record's seed seeds the PRF, and its
 * message is a command and its arguments in 32-bit words. The answer is one line of words:
 * statuses, numbers, and the SHA-256 of each output. Every buffer has its documented size and
 * stands between guards.
 */
#include <string.h>

#include "job.h"
#include "protocol.h"
#include "qcmdpc.h"
#include "sha2.h"

/* Under AddressSanitizer, even reading between the buffers is an error. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes)
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes)
#endif

#define ARENA_BYTES (200 * 1024)
#define GUARD_BYTES 64
#define MAX_BUFFERS 16
#define MAX_ARGUMENTS 12
#define PAINT 0xa5

static uint32_t arena[ARENA_BYTES / 4];
static size_t starts[MAX_BUFFERS], ends[MAX_BUFFERS], buffers;
static qcmdpc_prf prf;

/* Returns memory that is filled with PAINT, and starts `skew` bytes after a multiple of 4. */
static void *take_skewed(size_t bytes, size_t skew) {
    const size_t start = ((buffers ? ends[buffers - 1] : 0) + GUARD_BYTES + 3) / 4 * 4 + skew;

    require(buffers < MAX_BUFFERS && start + bytes + GUARD_BYTES <= ARENA_BYTES, "arena too small");
    starts[buffers] = start;
    ends[buffers++] = start + bytes;
    ASAN_UNPOISON_MEMORY_REGION((uint8_t *)arena + start, bytes);
    return (uint8_t *)arena + start;
}

static uint32_t *take_words(size_t words) {
    return take_skewed(4 * words, 0);
}

static void check_guards(void) {
    const uint8_t *const bytes = (const uint8_t *)arena;

    for (size_t i = 0; i < buffers; i++) {
        for (size_t j = 0; j < GUARD_BYTES; j++) {
            require(bytes[starts[i] - 1 - j] == PAINT && bytes[ends[i] + j] == PAINT,
                    "a write outside a buffer");
        }
    }
}

static void say(uint64_t number) {
    hal_write_decimal(number);
    hal_write_str(" ");
}

static void say_digest(const void *bytes, size_t count) {
    uint8_t digest[32];

    sha256(digest, bytes, count);
    hal_write_hex(digest, sizeof digest);
    hal_write_str(" ");
}

/* Prints the status if it is an error, and returns whether it is one. */
static int fails(qcmdpc_status status) {
    if (status != QCMDPC_OK) {
        hal_write_str("status ");
        say(status);
    }
    return status != QCMDPC_OK;
}

/* The digest of the first `used` bytes, after which all must be zero. */
static void say_padded(const void *bytes, size_t used, size_t whole) {
    for (size_t i = used; i < whole; i++) {
        require(((const uint8_t *)bytes)[i] == 0, "padding that is not zero");
    }
    say_digest(bytes, used);
}

static void say_string(const uint32_t *string, size_t n) {
    say_padded(string, (n + 7) / 8, 4 * QCMDPC_WORDS(n));
}

/* Moves the stream to `pairs` pairs of blocks before the 2^32nd block, if that is not zero. */
static void near_the_end(uint32_t pairs) {
    if (pairs) {
        prf.used = QCMDPC_PRF_MAX_BYTES + AES_BLOCKBYTES - 2 * AES_BLOCKBYTES * (uint64_t)pairs;
    }
}

/* Reads the stream. The arguments are `pairs` for near_the_end(), and the lengths of four reads. */
static void stream(const uint32_t *x) {
    near_the_end(x[0]);
    for (size_t i = 1; i <= 4; i++) {
        uint8_t *const out = take_skewed(x[i], i % 4);
        fails(qcmdpc_prf_read(out, x[i], &prf));
        say_digest(out, x[i]);
    }
}

/* Runs Plain or Odd. The arguments are `pairs` for near_the_end(), n, and whether to run Odd. */
static void generate(const uint32_t *x) {
    uint32_t *const out = take_words(QCMDPC_WORDS(x[1]));

    near_the_end(x[0]);
    if (!fails((x[2] ? qcmdpc_odd : qcmdpc_plain)(out, x[1], &prf))) {
        say_string(out, x[1]);
    }
}

/* Runs WeightList and ApplyWlist. The arguments are `pairs` for near_the_end(), the count, n,
 * and the length of the string in bits. */
static void weight_list(const uint32_t *x) {
    uint32_t *const list = take_words(x[1]), *const out = take_words(QCMDPC_WORDS(x[3]));

    near_the_end(x[0]);
    const int failed = fails(qcmdpc_weight_list(list, x[1], x[2], &prf));
    say_digest(list, 4 * x[1]);
    if (!failed && !fails(qcmdpc_apply_wlist(out, x[3], list, x[1]))) {
        say(prf.used);
        say_string(out, x[3]);
    }
}

/* Runs ParallelizedHash. The arguments are the message's length and its skew. */
static void hash(const uint32_t *x) {
    uint8_t *const message = take_skewed(x[0], x[1]);
    uint8_t *const digest = take_skewed(QCMDPC_HASH_BYTES, x[1]);

    for (size_t j = 0; j < x[0]; j++) {
        message[j] = (uint8_t)(j % 255);
    }
    fails(qcmdpc_parallel_hash(digest, message, x[0]));
    hal_write_hex(digest, QCMDPC_HASH_BYTES);
}

/* Multiplies. The arguments are r, the leaf, the base, and a flag. If that is set, the factors
 * are all ones and the product overwrites the first. */
static void multiply(const uint32_t *x) {
    const size_t r = x[0], words = QCMDPC_WORDS(r);
    uint32_t *const a = take_words(words), *const b = take_words(words);
    uint32_t *const out = x[3] ? a : take_words(words);

    if (fails(qcmdpc_plain(a, r, &prf)) || fails(qcmdpc_plain(b, r, &prf))) {
        return;
    }
    for (size_t j = 0; x[3] && j < r; j++) {
        b[j / 32] = a[j / 32] |= 1u << j % 32;
    }
    say_string(a, r);
    say_string(b, r);
    if (!fails(qcmdpc_multiply(out, a, b, r, (qcmdpc_leaf)x[1], x[2],
                               take_words(QCMDPC_MULTIPLY_WORK_WORDS(r))))) {
        say_string(out, r);
    }
}

enum { R, W, T, FAKES, COUNTING, ALPHA, OFFSET, DELTA, LIMIT, PAIRS, LOWER_R };

/* Draws the key and the error. Returns their syndrome, or NULL after an error status. */
static uint32_t *draw_problem(qcmdpc_block key[2], const uint32_t *x) {
    const size_t r = x[R], slots = x[W] + x[FAKES];
    uint32_t *const error = take_words(x[T]), *const s = take_words(QCMDPC_WORDS(r));

    for (size_t block = 0; block < 2; block++) {
        uint32_t *const list = take_words(slots);
        uint8_t *const flags = x[FAKES] ? take_skewed(slots, 1) : NULL;

        if (fails(flags ? qcmdpc_leaky_fake_bits(list, flags, x[W], x[FAKES], r, &prf,
                                                 take_words(x[FAKES]))
                        : qcmdpc_weight_list(list, slots, r, &prf))) {
            return NULL;
        }
        key[block] = (qcmdpc_block){list, slots, flags};
        say_digest(list, 4 * slots);
    }
    if (fails(qcmdpc_weight_list(error, x[T], 2 * r, &prf)) ||
        fails(qcmdpc_syndrome(s, error, x[T], key, r - x[LOWER_R]))) {
        return NULL;
    }
    say_digest(error, 4 * x[T]);
    say(prf.used);
    say_string(s, r);
    return s;
}

static void count(const uint32_t *x) {
    qcmdpc_block key[2];
    const uint32_t *const s = draw_problem(key, x);
    const size_t r = x[R], bytes = QCMDPC_COUNTER_BYTES(r);
    const qcmdpc_counting counting = (qcmdpc_counting)x[COUNTING];
    uint8_t *const counters = take_skewed(bytes, 1);
    uint8_t *const work = take_skewed(QCMDPC_COUNT_WORK_BYTES(r), 3);

    for (size_t block = 0; s && block < 2; block++) {
        if (!fails(qcmdpc_count_upc(counters, s, &key[block], r, counting, work))) {
            say_padded(counters, r, bytes);
        }
    }
    if (s && x[ALPHA] &&
        !fails(
            qcmdpc_count_upc_reduced(counters, s, key, r, x[ALPHA], x[OFFSET], counting, work))) {
        say_padded(counters, r, bytes);
    }
}

static void decode(const uint32_t *x) {
    qcmdpc_block key[2];
    uint32_t *const s = draw_problem(key, x);
    const size_t r = x[R], words = QCMDPC_WORDS(r);
    uint32_t *const estimate = take_words(2 * words), iterations;
    qcmdpc_iteration *const trace = take_skewed(x[LIMIT] * sizeof *trace, 0);
    const qcmdpc_decoder decoder = {x[DELTA], x[LIMIT], (qcmdpc_counting)x[COUNTING],
                                    x[ALPHA], &prf,     trace};
    if (!s) {
        return;
    }
    near_the_end(x[PAIRS]);
    const qcmdpc_status status = qcmdpc_bit_flip(estimate, &iterations, s, key, r, &decoder,
                                                 take_skewed(QCMDPC_DECODE_WORK_BYTES(r), 1));
    if (fails(status) && status == QCMDPC_BAD_PARAMETER) {
        return;
    }
    say(iterations);
    for (size_t i = 0; i < iterations; i++) {
        say(trace[i].syndrome_weight);
        say(trace[i].threshold);
    }
    say_string(estimate, r);
    say_string(estimate + words, r);
    say_string(s, r);
}

int main(void) {
    static void (*const commands[])(const uint32_t *) = {stream,   generate, weight_list, hash,
                                                         multiply, count,    decode};
    job_reader job;
    job_record record;

    protocol_begin(CLOCK_FAST);
    job_open_with_records(&job, 1);
    while (job_next(&job, &record)) {
        uint32_t words[1 + MAX_ARGUMENTS] = {0};

        require(record.message_bytes > 0 && record.message_bytes <= sizeof words, "no command");
        memcpy(words, record.message, record.message_bytes);
        require(words[0] < sizeof commands / sizeof *commands, "no such command");
        memset(arena, PAINT, sizeof arena);
        buffers = 0;
        qcmdpc_prf_init(&prf, record.seed);
        ASAN_POISON_MEMORY_REGION(arena, sizeof arena);
        commands[words[0]](words + 1);
        ASAN_UNPOISON_MEMORY_REGION(arena, sizeof arena);
        hal_send_str("");
        check_guards();
    }
    protocol_end();
    return 0;
}
