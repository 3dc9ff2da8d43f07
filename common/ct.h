/* Constant-time idioms: masks behind a value barrier, declassification, and wiping. */
#ifndef CT_H
#define CT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "crypto_declassify.h"

/* Hides a value from the optimiser, which could otherwise turn a mask back into a branch. */
static inline uint32_t ct_barrier(uint32_t x) {
    __asm__("" : "+r"(x));
    return x;
}

/* Clang recognises a comparison in arithmetic on a sign bit. It may then make an IT block of it,
 * or on Armv6-M a branch. This is a barrier where either would leak, and free elsewhere. */
#if defined(__clang__) && (defined(LEAKS_IT_BLOCK) || defined(__ARM_ARCH_6M__))
#define ct_sign_barrier(x) ct_barrier((uint32_t)(x))
#else
#define ct_sign_barrier(x) ((uint32_t)(x))
#endif

/* All ones if x is not zero, else zero. */
static inline uint32_t ct_nonzero(uint32_t x) {
    return ct_barrier(0u - (ct_sign_barrier(x | (0u - x)) >> 31));
}

/* All ones if x is negative, else zero. */
static inline uint32_t ct_negative(int32_t x) {
    return ct_barrier((uint32_t)((int32_t)ct_sign_barrier(x) >> 31));
}

/* a where the mask is all ones, b where it is zero. */
static inline uint32_t ct_select(uint32_t mask, uint32_t a, uint32_t b) {
    return b ^ (mask & (a ^ b));
}

/* Makes one bit public: whether x is not zero. Every call says why that is harmless. */
static inline int ct_reveal(uint32_t x) {
    uint32_t bit = ct_nonzero(x) & 1;
    crypto_declassify(&bit, sizeof bit);
    return (int)bit;
}

/* Zeroes memory even if it is never read again. */
static inline void ct_wipe(void *memory, size_t bytes) {
    memset(memory, 0, bytes);
    __asm__ volatile("" : : "r"(memory) : "memory");
}

/* With AVX, Clang would align the array below for wide stores, and leave a gap above it unwiped. */
#if defined(__clang__) && defined(__AVX__)
#define CT_WIPER noinline, unused, target("no-avx")
#else
#define CT_WIPER noinline, unused
#endif

/* On x86-64, Clang aligns a frame by pushing rax, which would put a callee's last value back on
 * the stack after a wipe. */
#if defined(__clang__) && defined(__x86_64__)
#define CT_CLEAR_PUSHED_REGISTER() __asm__ volatile("" : : "a"(0ul))
#else
#define CT_CLEAR_PUSHED_REGISTER() ((void)0)
#endif

/* Defines name(), which zeroes the `bytes` of stack below its caller's frame. That is where the
 * caller's callees left spilled registers and small temporaries, which C cannot otherwise reach. */
#define CT_DEFINE_STACK_WIPE(name, bytes)                                                          \
    static __attribute__((CT_WIPER)) void name(void) {                                             \
        uint32_t dead[(bytes) / 4];                                                                \
        ct_wipe(dead, sizeof dead);                                                                \
        CT_CLEAR_PUSHED_REGISTER();                                                                \
    }

#endif
