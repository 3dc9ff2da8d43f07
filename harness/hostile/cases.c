#include "cases.h"

#include <string.h>

#include "job.h"
#include "protocol.h"
#include "randombytes_source.h"

#define MOST_BUFFERS 4

static char case_text[96];
static const char *current_call;
static guarded_buffer *watched[MOST_BUFFERS + 1];
static uint32_t checksums[MOST_BUFFERS];
static size_t first_input;

int run_named_group(const case_group *groups) {
    job_reader job;
    job_record record;

    protocol_begin(CLOCK_FAST);
    job_open_with_records(&job, 1);
    job_next(&job, &record);
    job_seed_randombytes(&job, &record);
    for (; groups->name != NULL; groups++) {
        if (strlen(groups->name) == record.message_bytes &&
            memcmp(groups->name, record.message, record.message_bytes) == 0) {
            set_case("valid input", 0);
            groups->run();
            protocol_end_iteration();
            protocol_end();
            return 0;
        }
    }
    hal_fail("the job's message names no group of cases");
}

static char *append_decimal(char *out, size_t number) {
    if (number >= 10) {
        out = append_decimal(out, number / 10);
    }
    *out = (char)('0' + number % 10);
    return out + 1;
}

void set_case(const char *text, size_t number) {
    char *out = case_text;
    for (; *text != '\0'; text++) {
        if (*text == '%') {
            out = append_decimal(out, number);
        } else {
            *out++ = *text;
        }
    }
    *out = '\0';
}

#if ON_HOST
#include <sys/mman.h>

#define FENCE_BYTES ((size_t)1 << 24) /* a multiple of any page size */

static struct {
    uint8_t *start;
    size_t bytes;
} mappings[MOST_BUFFERS];
static size_t mapping_count;

const uint8_t *fenced(const guarded_buffer *input) {
    const size_t room = (input->bytes / FENCE_BYTES + 1) * FENCE_BYTES;
    uint8_t *start = mmap(NULL, room + FENCE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(start != MAP_FAILED && mprotect(start, room, PROT_READ | PROT_WRITE) == 0,
            "cannot map an input");
    uint8_t *copy = memcpy(start + room - input->bytes, input->data, input->bytes);
    require(mprotect(start, room, PROT_READ) == 0, "cannot protect an input");
    mappings[mapping_count].start = start;
    mappings[mapping_count++].bytes = room + FENCE_BYTES;
    return copy;
}

static void remove_fences(void) {
    for (; mapping_count > 0; mapping_count--) {
        munmap(mappings[mapping_count - 1].start, mappings[mapping_count - 1].bytes);
    }
}
#else
const uint8_t *fenced(const guarded_buffer *input) {
    return input->data;
}

static void remove_fences(void) {}
#endif

void begin_call(const char *call, guarded_buffer *const buffers[], size_t outputs) {
    static char context[32 + sizeof case_text];

    hal_set_failure_context(strcat(strcat(strcpy(context, call), ": "), case_text));
    current_call = call;
    first_input = outputs;
    for (size_t i = 0; (watched[i] = buffers[i]) != NULL; i++) {
        checksums[i] = guard_checksum(buffers[i]);
    }
}

void end_call(void) {
    remove_fences();
    for (size_t i = 0; watched[i] != NULL; i++) {
        guard_check(watched[i], current_call);
        if (i >= first_input) {
            guard_check_unchanged(watched[i], checksums[i], current_call);
        }
    }
}

static size_t draws, failing_draw;

/* The linker sends the scheme's calls here. A failing call writes its bytes all the same, as a
 * generator that fails a health test may. */
int __real_PQCLEAN_randombytes(uint8_t *out, size_t count);
int __wrap_PQCLEAN_randombytes(uint8_t *out, size_t count) {
    const int status = __real_PQCLEAN_randombytes(out, count);
    return ++draws == failing_draw ? -1 : status;
}

/* Every run draws the same bytes, and so makes the same calls up to the one that fails. */
static int run_failing_at(int (*operation)(void), size_t draw) {
    randombytes_seed((const uint8_t *)"starved", 7);
    draws = 0;
    failing_draw = draw;
    const int status = operation();
    failing_draw = 0;
    return status;
}

static void expect_failure(int (*operation)(void), guarded_buffer *const outputs[], size_t draw) {
    set_case("randombytes fails at call %", draw);
    require(run_failing_at(operation, draw) != 0, "reported success");
    for (; *outputs != NULL; outputs++) {
        if (!guard_is_blank(*outputs)) {
            hal_fail_with((const char *[]){"left part of a ", (*outputs)->name, NULL});
        }
    }
}

void starve(int (*operation)(void), guarded_buffer *const outputs[]) {
    set_case("valid input", 0);
    require(run_failing_at(operation, 0) == 0, "failed");
    const size_t last = draws;
    if (last > 0) {
        expect_failure(operation, outputs, 1);
    }
    if (last > 1) {
        expect_failure(operation, outputs, last);
    }
    set_case("valid input", 0);
}
