/* Runs each function that wipes its temporaries, on two secrets. It prints the function's name and
 * the number of bytes in which the dead stacks of the two runs differ. */
#include <string.h>

#include "protocol.h"
#include "qcmdpc.h"

#define R 50021 /* too long for one leaf of any kind */
#define W 137
#define DEAD_BYTES (128 * 1024)

static struct {
    uint8_t seed[QCMDPC_SEED_BYTES], message[3000], digest[QCMDPC_HASH_BYTES];
    uint32_t a[QCMDPC_WORDS(R)], list[W], work[QCMDPC_MULTIPLY_WORK_WORDS(R)];
    qcmdpc_prf prf;
} o;

#define MULTIPLY(leaf) qcmdpc_multiply(o.a, o.a, o.a, R, leaf, QCMDPC_MAX_BASE, o.work)
#define FUNCTIONS(X)                                                                               \
    X(stream, (qcmdpc_prf_init(&o.prf, o.seed), qcmdpc_prf_read(o.message, 2999, &o.prf)))         \
    X(hash, qcmdpc_parallel_hash(o.digest, o.message, sizeof o.message))                           \
    X(apply, qcmdpc_apply_wlist(o.a, R, o.list, W))                                                \
    X(vertical, MULTIPLY(QCMDPC_VERTICAL))                                                         \
    X(horizontal, MULTIPLY(QCMDPC_HORIZONTAL))                                                     \
    X(bike_leaf, MULTIPLY(QCMDPC_BIKE_LEAF))

#define DEFINE(name, call)                                                                         \
    static __attribute__((noinline)) void name(void) {                                             \
        require((call) == QCMDPC_OK, #name " failed");                                             \
    }
FUNCTIONS(DEFINE)

/* What differs between the two runs is static, so that no callee saves it from a register. */
static volatile uint8_t secret;
static uint8_t dead[2][DEAD_BYTES];

static __attribute__((noinline)) void draw_secrets(void) {
    memset(o.seed, secret, sizeof o.seed);
    qcmdpc_prf_init(&o.prf, o.seed);
    require(qcmdpc_prf_read(o.message, sizeof o.message, &o.prf) == QCMDPC_OK &&
                qcmdpc_plain(o.a, R, &o.prf) == QCMDPC_OK &&
                qcmdpc_weight_list(o.list, W, R, &o.prf) == QCMDPC_OK,
            "no secrets");
}

/* Keeps the stack below its caller, and then zeroes it. */
static __attribute__((noinline)) void take_dead_stack(void) {
    uint8_t below[DEAD_BYTES];

    __asm__ volatile("" : "=m"(below));
    memcpy(dead[secret], below, sizeof below);
    memset(below, 0, sizeof below);
    __asm__ volatile("" : : "m"(below));
}

static void compare(const char *name, void (*run)(void)) {
    size_t differing = 0;

    for (secret = 0; secret < 2; secret++) {
        draw_secrets();
        take_dead_stack();
        run();
        take_dead_stack();
    }
    for (size_t i = 0; i < DEAD_BYTES; i++) {
        differing += dead[0][i] != dead[1][i];
    }
    hal_write_str(name);
    hal_write_str(" ");
    hal_write_decimal(differing);
    hal_send_str("");
}

#define COMPARE(name, call) compare(#name, name);

int main(void) {
    protocol_begin(CLOCK_FAST);
    FUNCTIONS(COMPARE)
    protocol_end();
    return 0;
}
