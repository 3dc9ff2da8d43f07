/* What digests do not show: byte access anywhere in the state, wiping, and the registers that a
 * call must preserve. Prints "CHECK ok" or "CHECK failed" for each. A check whose name starts with
 * "planted" runs on a deliberate fault, and must fail. */
#include <string.h>

#include "fips202.h"
#include "hal.h"
#include "keccakf1600.h"

#define STATE_BYTES 200
#define NOINLINE __attribute__((noinline))

static uint8_t secret[300], output[300];

static void report(const char *check, int passed) {
    hal_write_str(check);
    hal_send_str(passed ? " ok" : " failed");
}

static int byte_access_matches_an_array(void) {
    uint64_t state[KECCAKF1600_LANES] = {0};
    uint8_t model[STATE_BYTES] = {0};
    uint32_t random = 1;
    int passed = 1;

    for (unsigned int offset = 0; offset <= STATE_BYTES; offset++) {
        for (unsigned int length = 0; offset + length <= STATE_BYTES; length++) {
            unsigned int shift = random >> 29;

            for (unsigned int i = 0; i < length; i++) {
                random = random * 1664525 + 1013904223;
                secret[shift + i] = (uint8_t)(random >> 24);
                model[offset + i] ^= secret[shift + i];
            }
            KeccakF1600_StateXORBytes(state, secret + shift, offset, length);
            memset(output, 0x5a, sizeof output);
            KeccakF1600_StateExtractBytes(state, output + 1 + shift, offset, length);
            passed &= !memcmp(output + 1 + shift, model + offset, length);
            passed &= output[shift] == 0x5a && output[1 + shift + length] == 0x5a;
            KeccakF1600_StateExtractBytes(state, output, 0, STATE_BYTES);
            passed &= !memcmp(output, model, STATE_BYTES);
        }
    }
    return passed;
}

/* The host runs the portable permutation, whose spills C cannot wipe. */
#if defined(__arm__) || defined(__aarch64__)

#define STACK_BYTES 1024

static NOINLINE void one_shot_shake(void) {
    shake256(output, 299, secret, 299);
}
static NOINLINE void one_shot_cshake(void) {
    cshake128_simple(output, 299, 1, secret, 299);
}
static NOINLINE void one_shot_sha3(void) {
    sha3_384(output, secret, 299);
}

static NOINLINE void abandon_a_context(void) {
    shake256ctx state;

    shake256_absorb(&state, secret, 299);
}

static NOINLINE void copy_stack_after(void (*hash)(void), uint8_t *copy) {
    volatile uint8_t *top;

    __asm__ volatile("mov %0, sp" : "=r"(top));
    for (int i = 1; i <= STACK_BYTES; i++) {
        top[-i] = 0;
    }
    hash();
    for (int i = 1; i <= STACK_BYTES; i++) {
        copy[i - 1] = top[-i];
    }
}

/* Whatever the state's layout, the stack left behind must be the same for two secrets. The loop's
 * variables stay in memory, since a register that differed would be pushed and look like a leak. */
static int stack_is_wiped(void (*hash)(void)) {
    static uint8_t copy[STACK_BYTES], earlier[STACK_BYTES];
    static volatile int turn;

    for (turn = 0; turn < 2; turn++) {
        memcpy(earlier, copy, sizeof copy);
        memset(secret, turn ? 0x3c : 0xc3, sizeof secret);
        copy_stack_after(hash, copy);
    }
    return !memcmp(earlier, copy, sizeof copy);
}

/* Calls `function` with the callee-saved registers loaded from `registers`, and stores them back.
 * On the Cortex-M4 the stack is then aligned to 4 bytes only, as some schemes leave it. */
void call_with_registers(void (*function)(void), void *registers);
void clobber_a_register(void);

#ifdef __arm__
#define SAVED_BYTES (4 * (8 + 16))
__asm__(".pushsection .text\n"
        ".thumb_func\n"
        "call_with_registers:\n"
        "push {r4-r11, lr}; vpush {s16-s31}; push {r0, r1}\n"
        "ldmia r1!, {r4-r11}; vldmia r1, {s16-s31}\n"
        "blx r0\n"
        "pop {r0, r1}; stmia r1!, {r4-r11}; vstmia r1, {s16-s31}\n"
        "vpop {s16-s31}; pop {r4-r11, pc}\n"
        ".thumb_func\n"
        "clobber_a_register: vmov s31, r0; bx lr\n"
        ".popsection");
#else
#define SAVED_BYTES (8 * (11 + 8))
__asm__(".pushsection .text\n"
        ".macro each_saved op, base\n"
        ".set .Loffset, 0\n"
        ".irp r, x19,x20,x21,x22,x23,x24,x25,x26,x27,x28,x29,d8,d9,d10,d11,d12,d13,d14,d15\n"
        "\\op \\r, [\\base, #.Loffset]\n"
        ".set .Loffset, .Loffset + 8\n"
        ".endr\n"
        ".endm\n"
        ".balign 4\n"
        "call_with_registers:\n"
        "sub sp, sp, #176; each_saved str, sp\n"
        "stp x1, x30, [sp, #160]; each_saved ldr, x1\n"
        "blr x0\n"
        "ldp x1, x30, [sp, #160]; each_saved str, x1\n"
        "each_saved ldr, sp\n"
        "add sp, sp, #176; ret\n"
        "clobber_a_register: fmov d15, x0; ret\n"
        ".popsection");
#endif

static int registers_are_preserved(void (*function)(void)) {
    uint8_t before[SAVED_BYTES], after[SAVED_BYTES] __attribute__((aligned(8)));

    for (int i = 0; i < SAVED_BYTES; i++) {
        before[i] = after[i] = (uint8_t)(i + 1);
    }
    call_with_registers(function, after);
    return !memcmp(before, after, SAVED_BYTES);
}

#ifdef __aarch64__
#include "aarch64/shake256x4.h"

#define WAYS SHAKE256X4_WAYS
#define MESSAGE_STRIDE (3 * SHAKE256_RATE + 1)

static shake256x4ctx four;

static NOINLINE void permute_four(void) {
    memcpy(&four.states, secret, sizeof secret);
    memcpy((uint8_t *)(&four.states + 1) - sizeof secret, secret, sizeof secret);
    KeccakF1600x4_StatePermute(&four.states);
}

/* Every length up to three blocks, cut at a word that varies. `fault` is added to a message. */
static int four_ways_match_one(uint8_t fault) {
    static uint8_t messages[WAYS * MESSAGE_STRIDE];
    uint8_t digests[WAYS][SHAKE256X4_DIGEST_BYTES], expected[WAYS][SHAKE256X4_DIGEST_BYTES];
    int passed = 1;

    shake256(messages, sizeof messages, secret, 0);
    for (size_t bytes = 0; bytes < MESSAGE_STRIDE; bytes++) {
        const size_t words = 7 * bytes % (bytes / 8 + 1);

        for (size_t way = 0; way < WAYS; way++) {
            shake256(expected[way], sizeof expected[way], messages + way * MESSAGE_STRIDE, bytes);
        }
        messages[(WAYS - 1) * MESSAGE_STRIDE] += fault;
        shake256x4_init(&four);
        shake256x4_absorb(&four, messages, MESSAGE_STRIDE, words);
        shake256x4_finish(digests, &four, messages + 8 * words, MESSAGE_STRIDE, bytes - 8 * words);
        passed &= !memcmp(digests, expected, sizeof digests);
    }
    return passed;
}

static void check_four_ways(void) {
    report("x4", four_ways_match_one(0));
    report("planted-x4", four_ways_match_one(1));
    report("x4-wipe", stack_is_wiped(permute_four));
    report("x4-registers", registers_are_preserved(permute_four));
}
#else
static void check_four_ways(void) {}
#endif

static void check_calls(void) {
    uint8_t expected[sizeof output];

    report("wipe-shake", stack_is_wiped(one_shot_shake));
    report("wipe-cshake", stack_is_wiped(one_shot_cshake));
    report("wipe-sha3", stack_is_wiped(one_shot_sha3));
    report("planted-wipe", stack_is_wiped(abandon_a_context));

    one_shot_shake();
    memcpy(expected, output, sizeof output);
    memset(output, 0, 299);
    report("registers", registers_are_preserved(one_shot_shake));
    report("stack-alignment", !memcmp(expected, output, sizeof output));
    report("planted-registers", registers_are_preserved(clobber_a_register));
    check_four_ways();
}

#else
static void check_calls(void) {}
#endif

int main(void) {
    hal_setup(CLOCK_FAST);
    report("bytes", byte_access_matches_an_array());
    check_calls();
    return 0;
}
