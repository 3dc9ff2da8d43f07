/* Objects take whole pages from the end of flash downwards, far from the code. */
#include "flash_store.h"

#include "baremetal/memory.h"
#include "controller.h"
#include "ct.h"

/* The free flash. It is empty until the first reset. */
static uintptr_t free_start, free_end;
static uint64_t cycles;

static struct {
    uintptr_t start, next_unit;
    size_t bytes_due, bytes_pending;
    uint32_t pending[FLASH_UNIT_BYTES / 4];
    const char *problem;
} object = {.problem = "no object is open"};

static NORETURN void fail_at(const char *action, uintptr_t address, const char *problem) {
    failure_begin(action);
    console_write_address(address);
    hal_write_str(": ");
    hal_write_str(problem);
    failure_end();
}

static void program_pending(void) {
    object.problem = flash_controller_program(object.next_unit, object.pending);
    object.bytes_pending = 0;
    ct_wipe(object.pending, sizeof object.pending);
    if (object.problem == NULL) {
        object.next_unit += FLASH_UNIT_BYTES;
    }
}

/* The last unit of an object is filled up with zeros. */
static void append(const uint8_t *bytes, size_t count) {
    object.problem = flash_controller_begin();
    for (size_t i = 0; i < count && object.problem == NULL; i++) {
        ((uint8_t *)object.pending)[object.bytes_pending++] = bytes[i];
        object.bytes_due--;
        if (object.bytes_pending == FLASH_UNIT_BYTES || object.bytes_due == 0) {
            program_pending();
        }
    }
    flash_controller_end();
}

static int write_object(sink *self, const uint8_t *bytes, size_t count) {
    (void)self;
    uint64_t start_time = hal_get_time();
    if (object.problem == NULL && count > object.bytes_due) {
        object.problem = "more bytes came than were announced";
    }
    if (object.problem == NULL) {
        append(bytes, count);
    }
    cycles += hal_get_time() - start_time;
    return object.problem == NULL ? 0 : -1;
}

static void erase(uintptr_t start, uintptr_t end, size_t page_bytes) {
    uintptr_t page = start;
    const char *problem = flash_controller_begin();
    while (problem == NULL && page < end && (problem = flash_controller_erase(page)) == NULL) {
        page += page_bytes;
    }
    flash_controller_end();
    if (problem != NULL) {
        fail_at("flash: erasing ", page, problem);
    }
}

void flash_store_reset(const void *keep_below) {
    /* The job area starts where the image ends. */
    uintptr_t image_end = (uintptr_t)link_job_start;
    free_start = (uintptr_t)keep_below > image_end ? (uintptr_t)keep_below : image_end;
    free_end = (uintptr_t)link_code_end;
}

sink *flash_store_open(size_t bytes) {
    static sink writer = {write_object};
    uint64_t start_time = hal_get_time();
    size_t page_bytes = flash_controller_page_bytes();
    size_t room = free_start < free_end ? (free_end - free_start) / page_bytes * page_bytes : 0;

    if (bytes > room) {
        failure_begin("flash: no room for ");
        hal_write_decimal(bytes);
        hal_write_str(" bytes; the image, its job and other keys leave ");
        hal_write_decimal(room);
        failure_end();
    }
    uintptr_t start = (free_end - bytes) / page_bytes * page_bytes;
    erase(start, free_end, page_bytes);
    free_end = start;

    ct_wipe(&object, sizeof object);
    object.start = object.next_unit = start;
    object.bytes_due = bytes;
    cycles += hal_get_time() - start_time;
    return &writer;
}

const void *flash_store_close(void) {
    ct_wipe(object.pending, sizeof object.pending);
    if (object.problem == NULL && object.bytes_due != 0) {
        object.problem = "fewer bytes came than were announced";
    }
    if (object.problem != NULL) {
        fail_at("flash: writing ", object.next_unit, object.problem);
    }
    object.problem = "no object is open";
    return (const void *)object.start;
}

uint64_t flash_store_cycles(void) {
    return cycles;
}
