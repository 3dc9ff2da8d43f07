/* How a program tells a checker which bytes are secret. Include it in one file of the program.
 *
 * Valgrind hears a client request, and the kernel in Bochs a system call. A plugin of QEMU cannot
 * read registers, so it learns the range from the byte loads of these functions, which make no
 * others. */
#ifndef HARNESS_CT_MARKS_H
#define HARNESS_CT_MARKS_H

#include "crypto_declassify.h"
#include "protocol.h"

#if defined(ON_BOCHS)
#define CALL_UNDEFINED 0x5000
#define CALL_DEFINED 0x5001
#define ct_valgrind_sees_secret(byte) 0
#define MARK(state, bytes, count)                                                                  \
    long call = CALL_##state;                                                                      \
    __asm__ volatile("syscall" : "+a"(call) : "D"(bytes), "S"(count) : "rcx", "r11", "memory")
#elif __has_include(<valgrind/memcheck.h>) && defined(__linux__) && !defined(MUPQ)
#include <valgrind/memcheck.h>
#define MARK(state, bytes, count) (void)VALGRIND_MAKE_MEM_##state(bytes, count)

/* Whether Valgrind holds a byte to be secret. Without that, its silence would prove nothing. */
static inline int ct_valgrind_sees_secret(const uint8_t *byte) {
    uint8_t undefined_bits = 0;
    return VALGRIND_GET_VBITS(byte, &undefined_bits, 1) == 1 && undefined_bits == 0xFF;
}
#else
#define ct_valgrind_sees_secret(byte) 0
#define MARK(state, bytes, count)                                                                  \
    for (size_t position = 0; position < (count); position++) {                                    \
        (void)((const volatile uint8_t *)(bytes))[position];                                       \
    }
#endif

/* The barriers differ, so that no compiler folds the two functions into one. */
MEASURED void ct_mark_secret(const void *bytes, size_t count) {
    MARK(UNDEFINED, bytes, count);
    __asm__ volatile("/* secret */" : : "r"(bytes) : "memory");
}

MEASURED void ct_mark_public(const void *bytes, size_t count) {
    MARK(DEFINED, bytes, count);
    __asm__ volatile("/* public */" : : "r"(bytes) : "memory");
}

#undef MARK

void pqc_declassify(const void *bytes, size_t count) {
    ct_mark_public(bytes, count);
}

#endif
