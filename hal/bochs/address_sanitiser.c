/* The run-time part of GCC's -fsanitize=kernel-address. The usual library for AddressSanitizer
 * cannot be linked statically. This one guards static data and the stack, but not the heap.
 *
 * Each 8 bytes of memory have a shadow byte. It is 0 if all of them may be used, n if the first n
 * may, and negative if none may. The compiler writes the shadow of the stack, and checks accesses.
 */
#include <sys/mman.h>
#include <sys/syscall.h>

#include "platform.h"

#define UNCHECKED __attribute__((no_sanitize("kernel-address", "undefined")))
#define SHADOW(address) ((volatile int8_t *)(SHADOW_ORIGIN + (uintptr_t)(address) / 8))
#define TEXT(macro) QUOTED(macro)
#define QUOTED(...) #__VA_ARGS__

/* The program starts here, and maps the shadow of its 2^47 addresses before the C library runs. */
/* clang-format off */
__asm__(".pushsection .text; .global sanitised_start; sanitised_start:"
        "mov $" TEXT(SYS_mmap) ", %eax;"
        "mov $" TEXT(SHADOW_ORIGIN) ", %rdi;"
        "mov $1 << 44, %rsi;"
        "mov $" TEXT(PROT_READ | PROT_WRITE) ", %edx;"
        "mov $" TEXT(MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED) ", %r10d;"
        "syscall; xor %edx, %edx; jmp _start; .popsection");
/* clang-format on */

static NORETURN void report(const char *access, uintptr_t address, void *caller) {
    failure_begin("AddressSanitizer: invalid ");
    hal_write_str(access);
    hal_write_str(" at address ");
    console_write_address(address);
    hal_write_str(", pc ");
    console_write_address((uintptr_t)caller - 1);
    failure_end();
}

#define REPORTER(access, size)                                                                     \
    void __asan_report_##access##size##_noabort(void *address) {                                   \
        report(#access, (uintptr_t)address, __builtin_return_address(0));                          \
    }
#define REPORTERS(size) REPORTER(load, size) REPORTER(store, size)
REPORTERS(1)
REPORTERS(2)
REPORTERS(4)
REPORTERS(8)
REPORTERS(16)

void __asan_report_load_n_noabort(void *address, long bytes __attribute__((unused))) {
    report("load", (uintptr_t)address, __builtin_return_address(0));
}

void __asan_report_store_n_noabort(void *address, long bytes __attribute__((unused))) {
    report("store", (uintptr_t)address, __builtin_return_address(0));
}

/* As GCC describes each static variable. */
struct variable {
    uintptr_t start, bytes, bytes_with_guard, unused[5];
};

UNCHECKED void __asan_register_globals(void *table, long count) {
    for (const struct variable *each = table; count-- > 0; each++) {
        const uintptr_t end = each->start + each->bytes;
        for (uintptr_t at = end / 8 * 8; at < each->start + each->bytes_with_guard; at += 8) {
            *SHADOW(at) = at < end ? (int8_t)(end - at) : -1;
        }
    }
}

void __asan_unregister_globals(void *table __attribute__((unused)),
                               long count __attribute__((unused))) {}

/* As <sanitizer/asan_interface.h> declares them. Where the shadow cannot say exactly that, more
 * bytes stay usable. */
UNCHECKED void __asan_poison_memory_region(const volatile void *start, size_t bytes) {
    const uintptr_t end = (uintptr_t)start + bytes;
    for (uintptr_t at = ((uintptr_t)start + 7) / 8 * 8; at + 8 <= end; at += 8) {
        *SHADOW(at) = -1;
    }
}

UNCHECKED void __asan_unpoison_memory_region(const volatile void *start, size_t bytes) {
    const uintptr_t end = (uintptr_t)start + bytes;
    for (uintptr_t at = (uintptr_t)start / 8 * 8; at < end; at += 8) {
        const int usable = *SHADOW(at), wanted = end - at < 8 ? (int)(end - at) : 0;
        if (wanted == 0 || (usable != 0 && usable < wanted)) {
            *SHADOW(at) = (int8_t)wanted;
        }
    }
}

/* No frame is used again after a call that does not return. */
void __asan_handle_no_return(void) {}

UNCHECKED static void check(const char *access, const void *start, size_t bytes, void *caller) {
    const uintptr_t end = (uintptr_t)start + bytes;
    for (uintptr_t at = (uintptr_t)start; at < end; at = at / 8 * 8 + 8) {
        const int usable = *SHADOW(at), used = end / 8 > at / 8 ? 8 : end % 8;
        if (usable != 0 && usable < used) {
            report(access, at, caller);
        }
    }
}

/* The C library is not compiled with the checks, so the linker sends these calls here. */
#define CHECKED_COPY(name)                                                                         \
    void *__real_##name(void *to, const void *from, size_t bytes);                                 \
    UNCHECKED void *__wrap_##name(void *to, const void *from, size_t bytes) {                      \
        check("load", from, bytes, __builtin_return_address(0));                                   \
        check("store", to, bytes, __builtin_return_address(0));                                    \
        return __real_##name(to, from, bytes);                                                     \
    }
CHECKED_COPY(memcpy)
CHECKED_COPY(memmove)

void *__real_memset(void *to, int value, size_t bytes);
UNCHECKED void *__wrap_memset(void *to, int value, size_t bytes) {
    check("store", to, bytes, __builtin_return_address(0));
    return __real_memset(to, value, bytes);
}
