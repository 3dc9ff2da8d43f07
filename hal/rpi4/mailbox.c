#include "mailbox.h"

#include "baremetal/memory.h"
#include "deadline.h"

#define MAILBOX 0xFE00B880
#define MAILBOX0_READ REGISTER(MAILBOX + 0x00)
#define MAILBOX0_STATUS REGISTER(MAILBOX + 0x18)
#define MAILBOX1_WRITE REGISTER(MAILBOX + 0x20)
#define MAILBOX1_STATUS REGISTER(MAILBOX + 0x38)
#define STATUS_EMPTY (1u << 30)
#define STATUS_FULL (1u << 31)
#define PROPERTY_CHANNEL 8u
/* Where the VideoCore sees the first GiB of RAM, uncached. */
#define BUS_ALIAS 0xC0000000u

#define TAG_GET_CLOCK_RATE 0x30002
#define TAG_GET_THROTTLED 0x30046
#define CLOCK_ARM 3
#define ANSWERED 0x80000000u
#define ANSWER_MILLISECONDS 1000

/* A message with one tag. It has a cache line to itself, since the VideoCore writes past caches. */
static volatile struct __attribute__((aligned(64))) {
    uint32_t bytes, code, tag, value_bytes, tag_code, value[2], end_tag;
} message;

static void flush_message(void) {
    __asm__ volatile("dsb sy\n\tdc civac, %0\n\tdsb sy" : : "r"(&message) : "memory");
}

/* The answer is the last of its `words` words. */
static const char *ask(uint32_t tag, uint32_t argument, unsigned words, uint32_t *answer) {
    message.bytes = sizeof message;
    message.code = message.tag_code = message.value[1] = message.end_tag = 0;
    message.tag = tag;
    message.value_bytes = sizeof message.value;
    message.value[0] = argument;
    flush_message();

    uint32_t letter = (uint32_t)(uintptr_t)&message | BUS_ALIAS | PROPERTY_CHANNEL;
    if (!WAIT_FOR(!(MAILBOX1_STATUS & STATUS_FULL), ANSWER_MILLISECONDS)) {
        return "timed out waiting for room in the mailbox";
    }
    MAILBOX1_WRITE = letter;
    if (!WAIT_FOR(!(MAILBOX0_STATUS & STATUS_EMPTY) && MAILBOX0_READ == letter,
                  ANSWER_MILLISECONDS)) {
        return "timed out waiting for the mailbox's answer";
    }
    flush_message();
    if (message.code != ANSWERED || message.tag_code < (ANSWERED | 4 * words)) {
        return "the firmware does not tell";
    }
    *answer = message.value[words - 1];
    return NULL;
}

const char *mailbox_arm_clock(uint32_t *hertz) {
    return ask(TAG_GET_CLOCK_RATE, CLOCK_ARM, 2, hertz);
}

/* The argument is a mask of the past events to forget. */
const char *mailbox_throttling(uint32_t *flags) {
    return ask(TAG_GET_THROTTLED, 0, 1, flags);
}
