/* A Linux process as a platform. main() runs on a stack of known bounds with a wide gap below. */
#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "heap_account.h"
#include "host.h"

#define GAP_BYTES ((size_t)1 << 30)

int __real_main(void);
NORETURN void __real_exit(int status);
NORETURN void __real__exit(int status);

/* One byte more than a job may have, to notice a file that is too long. */
static uint8_t job[HOST_JOB_BYTES + 1] __attribute__((aligned(8)));
static size_t job_bytes;
static uint8_t *stack;
static uintptr_t stack_top;
static FILE *console;

static NORETURN void fail_with_errno(const char *reason, const char *subject) {
    hal_fail_with((const char *[]){reason, subject, ": ", strerror(errno), NULL});
}

static void load_job(const char *path) {
    FILE *file = fopen(path, "rb");
    if (file != NULL) {
        job_bytes = fread(job, 1, sizeof job, file);
    }
    if (file == NULL || ferror(file)) {
        fail_with_errno("job: cannot read ", path);
    }
    fclose(file);
    if (job_bytes == 0 || job_bytes > HOST_JOB_BYTES) {
        hal_fail(job_bytes == 0 ? "job: the file is empty" : "job: the file is too long");
    }
}

static void *run_main(void *status) {
    stack_top = (uintptr_t)__builtin_dwarf_cfa();
    host_catch_faults();
    heap_forget();
    *(int *)status = __real_main();
    return NULL;
}

static ssize_t write_for_scheme(void *cookie, const char *bytes, size_t count) {
    (void)cookie;
    scheme_write(bytes, count);
    return (ssize_t)count;
}

/* As on bare metal, printf() goes through the HAL. This runs before a scheme's constructors. */
__attribute__((constructor(101))) static void open_console(void) {
    static char line_buffer[1 << 16];
    console = stdout;
    setvbuf(console, line_buffer, _IOLBF, sizeof line_buffer);
    stdout = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_for_scheme});
    if (stdout == NULL) {
        fail_with_errno("cannot open ", "the console");
    }
    setvbuf(stdout, NULL, _IONBF, 0);
}

int __wrap_main(int argc, char **argv) {
    if (argc > 2) {
        hal_fail("usage: give one job file, or none");
    }
    if (argc == 2) {
        load_job(argv[1]);
    }

    uint8_t *gap = mmap(NULL, GAP_BYTES + HOST_STACK_BYTES, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (gap == MAP_FAILED || mprotect(gap + GAP_BYTES, HOST_STACK_BYTES, PROT_READ | PROT_WRITE)) {
        fail_with_errno("cannot map ", "the stack");
    }
    stack = gap + GAP_BYTES;

    int status = 1;
    pthread_attr_t attributes;
    pthread_t thread;
    if ((errno = pthread_attr_init(&attributes)) ||
        (errno = pthread_attr_setstack(&attributes, stack, HOST_STACK_BYTES)) ||
        (errno = pthread_create(&thread, &attributes, run_main, &status)) ||
        (errno = pthread_join(thread, NULL))) {
        fail_with_errno("cannot run ", "the main thread");
    }
    pthread_attr_destroy(&attributes);
    platform_exit(status);
}

const uint8_t *hal_get_job_area(size_t *bytes) {
    *bytes = job_bytes;
    return job;
}

uintptr_t platform_stack_limit(void) {
    return (uintptr_t)stack;
}

uintptr_t host_stack_top(void) {
    return stack_top;
}

void platform_putc(char byte) {
    putc_unlocked(byte, console);
}

void platform_exit(int status) {
#ifdef ON_BOCHS
    /* The exit() of a static C library would end in the wrapped _exit(), which reports a failure.
     */
    fflush(console);
    __real__exit(status);
#else
    __real_exit(status);
#endif
}
