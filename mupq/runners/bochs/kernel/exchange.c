/* The disk holds the host's request at first, and the kernel's reply in the end. ../disk.py writes
 * the one and reads the other. */
#include "kernel.h"

#define REPLY_MAGIC UINT64_C(0x594C504552435150) /* "PQCREPLY" */
#define GAVE_UP 256                              /* No exit status is this large. */
#define SHUTDOWN_PORT 0x8900

/* The items are the program, its arguments, then each file's name and contents. */
static const struct {
    uint64_t bytes, argument_count, file_count;
    struct {
        uint64_t offset, count;
    } items[];
} *const request = PHYSICAL(REQUEST_ORIGIN);
#define FIRST_ARGUMENT 1

static struct stream {
    uint8_t *start;
    uint64_t count, capacity;
} streams[PUBLISHED] = {
    {PHYSICAL(STDOUT_ORIGIN), 0, STDERR_ORIGIN - STDOUT_ORIGIN},
    {PHYSICAL(STDERR_ORIGIN), 0, PUBLISHED_ORIGIN - STDERR_ORIGIN},
    {PHYSICAL(PUBLISHED_ORIGIN), 0, REQUEST_ORIGIN - PUBLISHED_ORIGIN},
};
static uint64_t secret_bytes;

void request_load(void) {
    disk_read(0, PHYSICAL(REQUEST_ORIGIN), SECTOR);
    if (request->bytes > PAGES_ORIGIN - REQUEST_ORIGIN) {
        give_up("the program and its input are too long: bytes ", request->bytes);
    }
    disk_read(0, PHYSICAL(REQUEST_ORIGIN), request->bytes);
}

static struct bytes item(uint64_t index) {
    return (struct bytes){PHYSICAL(REQUEST_ORIGIN + request->items[index].offset),
                          request->items[index].count};
}

struct bytes request_program(void) {
    return item(0);
}

uint64_t request_argument_count(void) {
    return request->argument_count;
}

struct bytes request_argument(uint64_t index) {
    return item(FIRST_ARGUMENT + index);
}

struct bytes request_file(const char *name) {
    for (uint64_t file = 0; file < request->file_count; file++) {
        uint64_t index = FIRST_ARGUMENT + request->argument_count + 2 * file, same = 0;
        struct bytes known = item(index);
        while (same < known.count && known.start[same] == (uint8_t)name[same]) {
            same++;
        }
        if (same == known.count) {
            return item(index + 1);
        }
    }
    return (struct bytes){0, 0};
}

void reply_write(uint64_t descriptor, const void *bytes, uint64_t count) {
    struct stream *stream = &streams[descriptor - 1];
    if (count > stream->capacity - stream->count) {
        stream->count = 0;
        give_up("runaway output on descriptor ", descriptor);
    }
    copy(stream->start + stream->count, bytes, count);
    stream->count += count;
}

void reply_count_secrets(uint64_t bytes) {
    secret_bytes += bytes;
}

void reply_note(const char *text, uint64_t number) {
    for (; *text; text++) {
        reply_write(2, text, 1);
    }
    reply_write(2, "0x", 2);
    for (int shift = (63 - __builtin_clzll(number | 1)) & ~3; shift >= 0; shift -= 4) {
        reply_write(2, &"0123456789abcdef"[number >> shift & 15], 1);
    }
    reply_write(2, "\n", 1);
}

void reply_exit(int64_t status) {
    static uint64_t header[SECTOR / 8] = {REPLY_MAGIC};
    uint64_t sector = 1;
    header[1] = (uint64_t)status;
    header[2] = secret_bytes;
    for (unsigned index = 0; index < PUBLISHED; index++) {
        header[3 + index] = streams[index].count;
        disk_write(sector, streams[index].start, streams[index].count);
        sector += ROUND_UP(streams[index].count, SECTOR) / SECTOR;
    }
    disk_write(0, header, SECTOR);
    for (;;) {
        for (const char *letter = "Shutdown"; *letter; letter++) {
            __asm__ volatile("outb %0, %1" : : "a"(*letter), "d"((uint16_t)SHUTDOWN_PORT));
        }
    }
}

void give_up(const char *text, uint64_t number) {
    reply_note(text, number);
    reply_exit(GAVE_UP);
}
