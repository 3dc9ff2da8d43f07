/* Peak heap use. The linker sends the allocator's calls through here. The program break would be
 * a poorer measure: it moves in pages, and stays up after an operation has freed its memory. */
#include <malloc.h>

#include "hal.h"

void *__real_malloc(size_t bytes);
void *__real_calloc(size_t count, size_t bytes);
void *__real_realloc(void *block, size_t bytes);
void *__real_memalign(size_t alignment, size_t bytes);
void __real_free(void *block);

static size_t in_use, peak;
/* Calls in progress. One allocator function may use another, and only the outer call counts. */
static unsigned depth;

static size_t size_of(void *block) {
    return block != NULL ? malloc_usable_size(block) : 0;
}

static void *finish_call(size_t released, void *acquired) {
    if (--depth == 0) {
        /* A block that libc allocated for itself, as in strdup, may never have been counted. */
        in_use -= released < in_use ? released : in_use;
        in_use += size_of(acquired);
        peak = in_use > peak ? in_use : peak;
    }
    return acquired;
}

void *__wrap_malloc(size_t bytes) {
    depth++;
    return finish_call(0, __real_malloc(bytes));
}

void *__wrap_calloc(size_t count, size_t bytes) {
    depth++;
    return finish_call(0, __real_calloc(count, bytes));
}

void *__wrap_realloc(void *block, size_t bytes) {
    size_t old_size = size_of(block);
    depth++;
    void *moved = __real_realloc(block, bytes);
    return finish_call(moved != NULL || bytes == 0 ? old_size : 0, moved);
}

void *__wrap_memalign(size_t alignment, size_t bytes) {
    depth++;
    return finish_call(0, __real_memalign(alignment, bytes));
}

void *__wrap_aligned_alloc(size_t alignment, size_t bytes) {
    return __wrap_memalign(alignment, bytes);
}

void __wrap_free(void *block) {
    size_t old_size = size_of(block);
    depth++;
    __real_free(block);
    finish_call(old_size, NULL);
}

void hal_reset_heap_peak(void) {
    peak = in_use;
}

size_t hal_get_heap_peak(void) {
    return peak;
}
