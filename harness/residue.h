/* Tests that what an operation leaves on the stack does not depend on a secret. Unlike the
 * wiping check of `pqcortex ct`, it needs no emulator, so it also runs on the host. */
#ifndef RESIDUE_H
#define RESIDUE_H

#include "check.h"
#include "ct.h"

#define RESIDUE_DEPTH (1 << 20) /* more than any operation's stack */

static uint8_t residue[RESIDUE_DEPTH], earlier_residue[RESIDUE_DEPTH];

/* The number of the secret in use. It stays in memory, since callees would save a register on the
 * stack. */
static volatile uint8_t secret;

/* Moves what lies below the caller's frame to `residue`, and leaves zeros there. */
static __attribute__((noinline)) void take_residue(void) {
    uint8_t dead[RESIDUE_DEPTH];

    __asm__ volatile("" : "=m"(dead));
    memcpy(residue, dead, RESIDUE_DEPTH);
    ct_wipe(dead, RESIDUE_DEPTH);
}

static __attribute__((noinline)) int observe(int (*operation)(void)) {
    take_residue();
    const int status = operation();
    take_residue();
    return status;
}

/* For each secret, runs `prepare`, if there is one, and then the operation. Both return 0. */
static int leaves_nothing(int (*prepare)(void), int (*operation)(void)) {
    for (secret = 0; secret < 4; secret++) {
        CHECK((!prepare || prepare() == 0) && observe(operation) == 0);
        CHECK(secret == 0 || memcmp(residue, earlier_residue, RESIDUE_DEPTH) == 0);
        memcpy(earlier_residue, residue, RESIDUE_DEPTH);
    }
    return 1;
}

#endif
