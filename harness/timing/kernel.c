/* Repeating a kernel on the same input. Its first call shows which words of the stack it changes,
 * and only those are put back, so that the caches stay as the kernel left them. */
#include <stdlib.h>

#include "host/host.h"
#include "protocol.h"
#include "turn.h"

#define READS_OTHER_FRAMES __attribute__((no_sanitize_address))

typedef struct {
    volatile uint64_t *place;
    uint64_t original;
} saved_word;

static saved_word *saved;
static size_t saved_count;

READS_OTHER_FRAMES static void save_stack(uint64_t *caller) {
    saved_count = (size_t)((uint64_t *)host_stack_top() - caller);
    saved = malloc(saved_count * sizeof *saved);
    require(saved != NULL, "no memory for a copy of the kernel's operands");
    for (size_t i = 0; i < saved_count; i++) {
        saved[i] = (saved_word){&caller[i], caller[i]};
    }
}

READS_OTHER_FRAMES static void forget_unchanged(void) {
    size_t kept = 0;
    for (size_t i = 0; i < saved_count; i++) {
        if (*saved[i].place != saved[i].original) {
            saved[kept++] = saved[i];
        }
    }
    saved_count = kept;
}

READS_OTHER_FRAMES static void restore(UNUSED_CONTEXT) {
    for (size_t i = 0; i < saved_count; i++) {
        *saved[i].place = saved[i].original;
    }
}

READS_OTHER_FRAMES static uint64_t digest_output(UNUSED_CONTEXT) {
    uint64_t digest = 0;
    for (size_t i = 0; i < saved_count; i++) {
        digest = turn_digest(digest, &(uint64_t){*saved[i].place}, sizeof(uint64_t));
    }
    return digest;
}

void turn_repeat_kernel(const char *name, void (*run)(void *), void *context, void *caller) {
    uintptr_t operands = (uintptr_t)context;
    require(context == NULL || (operands >= (uintptr_t)caller && operands < host_stack_top()),
            "a kernel's operands must lie on the stack, which is restored between its calls");
    turn_open();
    save_stack(caller);
    run(context);
    forget_unchanged();
    turn_repeat(&(repeated_call){name, restore, run, digest_output, context});
    free(saved);
}
