/* The ways to memory that only the host has. The linker cannot redirect calls inside a shared libc,
 * but glibc uses a program's own malloc() and its kin, so those are defined here. */
#define _GNU_SOURCE
#include <malloc.h>
#include <sys/mman.h>

#include "heap_account.h"

/* A sanitiser defines the same functions, and must see every block. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITISED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(memory_sanitizer)
#define SANITISED
#endif
#endif

/* A static C library needs none of this, since the linker wraps its own calls too. */
#if defined(__GLIBC__) && !defined(SANITISED) && !defined(ON_BOCHS)
HEAP_ALLOCATOR(malloc, __libc_malloc, (size_t bytes), (bytes))
HEAP_ALLOCATOR(calloc, __libc_calloc, (size_t count, size_t bytes), (count, bytes))
HEAP_ALLOCATOR(memalign, __libc_memalign, (size_t step, size_t bytes), (step, bytes))
HEAP_ALLOCATOR(valloc, __libc_valloc, (size_t bytes), (bytes))
HEAP_ALLOCATOR(pvalloc, __libc_pvalloc, (size_t bytes), (bytes))
HEAP_RESIZER(realloc, __libc_realloc, (void *block, size_t bytes), (block, bytes))
HEAP_RELEASER(free, __libc_free, (void *block), (block))
#endif

int __real_posix_memalign(void **block, size_t step, size_t bytes);
void *__real_sbrk(intptr_t increment);
void *__real_mmap(void *place, size_t bytes, int access, int flags, int file, off_t offset);
int __real_munmap(void *place, size_t bytes);

int __wrap_posix_memalign(void **block, size_t step, size_t bytes) {
    heap_begin_call();
    int error = __real_posix_memalign(block, step, bytes);
    heap_end_call(0, error == 0 ? *block : NULL);
    return error;
}

void *__wrap_sbrk(intptr_t increment) {
    void *old_break = __real_sbrk(increment);
    heap_note_raw(old_break != (void *)-1 ? increment : 0);
    return old_break;
}

void *__wrap_mmap(void *place, size_t bytes, int access, int flags, int file, off_t offset) {
    void *mapped = __real_mmap(place, bytes, access, flags, file, offset);
    heap_note_raw(mapped != MAP_FAILED ? (ptrdiff_t)bytes : 0);
    return mapped;
}

int __wrap_munmap(void *place, size_t bytes) {
    int status = __real_munmap(place, bytes);
    heap_note_raw(status == 0 ? -(ptrdiff_t)bytes : 0);
    return status;
}
