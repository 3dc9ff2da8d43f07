/* Prints the dead stack after each secret operation, for two keys, and then what is public about
 * the second. mupq/ct/wiping.py compares them. */
#include "stack_pointer.h"
#include "steps.h"

#define ROW_BYTES 64
/* Keeps the frames that print the dead stack off it. */
#define CLEARANCE_BYTES 1024

static uint8_t drawn[1024];
static size_t drawn_bytes;
static uint32_t generator;
static uintptr_t dead_top;

/* A byte at a time, so that this frame never holds more of the randomness than one word does. */
static void logged_source(uint8_t *out, size_t count) {
    for (volatile uint8_t *next = out; next < out + count; next++) {
        uint32_t word = generator += UINT32_C(0x9E3779B9);
        word = (word ^ word >> 16) * UINT32_C(0x85EBCA6B);
        word = (word ^ word >> 13) * UINT32_C(0xC2B2AE35);
        *next = (uint8_t)(word >> 24);
        if (drawn_bytes < sizeof drawn) {
            drawn[drawn_bytes++] = *next;
        }
    }
}

/* Sends "LABEL:", then "ADDRESS HEX" for each row that is not all zeros. */
static void send_memory(const char *label, const uint8_t *start, size_t bytes) {
    static const uint8_t zeros[ROW_BYTES];

    hal_write_str(label);
    hal_send_str(":");
    for (size_t offset = 0; offset < bytes; offset += ROW_BYTES) {
        const size_t count = bytes - offset < ROW_BYTES ? bytes - offset : ROW_BYTES;
        if (memcmp(start + offset, zeros, count) != 0) {
            hal_write_decimal((uintptr_t)start + offset);
            hal_write_str(" ");
            send_hex(start + offset, count);
        }
    }
}

static MEASURED void call_with_clearance(void (*step)(void)) {
    uint8_t clearance[CLEARANCE_BYTES];

    dead_top = (uintptr_t)clearance;
    step();
    __asm__ volatile("" : : "r"(clearance) : "memory");
}

/* The plugin that names frames reports whenever this is entered. */
MEASURED void send_dead_stack(const char *label, uintptr_t bottom) {
    send_memory(label, (const uint8_t *)bottom, dead_top - bottom);
}

/* The label differs between the two keys. It is volatile, so that it is not in a register that the
 * operation would save on its stack. */
static MEASURED void examine(const char *volatile label, void (*step)(void)) {
    uintptr_t stack_pointer;

    hal_spraystack();
    call_with_clearance(step);
    __asm__ volatile(READ_STACK_POINTER : "=r"(stack_pointer));
    send_dead_stack(label, stack_pointer - hal_checkstack());
}

int main(void) {
    protocol_begin(CLOCK_FAST);
    randombytes_use(logged_source);
    examine("control keypair", step_keypair);
    step_prepare();
    examine("control " SECRET_STEP_NAME, step_secret);
    send_memory("earlier key", secret_key, sizeof secret_key);

    drawn_bytes = 0;
    examine("stack keypair", step_keypair);
    step_prepare();
    examine("stack " SECRET_STEP_NAME, step_secret);
    send_memory("secret randomness", drawn, drawn_bytes);
    send_memory("secret key", secret_key, sizeof secret_key);
    send_memory("public key", public_key, sizeof public_key);
    send_memory("public traffic", traffic.bytes, sizeof traffic.bytes);
    examine("public stack", step_outsider);
    protocol_end();
    return 0;
}
