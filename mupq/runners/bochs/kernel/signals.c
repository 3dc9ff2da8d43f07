/* Signals, for a program that reports its own faults. A handler may exit or jump, but not return.
 */
#include <asm/signal.h>
#include <linux/signal.h>

#include "kernel.h"

#define RED_ZONE 128

static struct action {
    uint64_t handler, flags, restorer, mask;
} actions[65];
static stack_t alternate = {.ss_flags = SS_DISABLE};

int64_t signal_set_action(uint64_t number, const void *action, void *old) {
    if (number >= sizeof actions / sizeof *actions) {
        give_up("there is no signal ", number);
    }
    copy(old, &actions[number], old ? sizeof *actions : 0);
    copy(&actions[number], action, action ? sizeof *actions : 0);
    return 0;
}

int64_t signal_set_stack(const void *stack, void *old) {
    copy(old, &alternate, old ? sizeof alternate : 0);
    copy(&alternate, stack, stack ? sizeof alternate : 0);
    return 0;
}

void signal_raise(struct frame *frame, uint64_t number, uint64_t address) {
    if (number >= sizeof actions / sizeof *actions ||
        actions[number].handler <= (uint64_t)SIG_IGN) {
        reply_note("signal ", number);
        reply_note("at instruction ", frame->rip);
        reply_note("for address ", address);
        reply_exit(-(int64_t)number);
    }
    uint64_t top = frame->rsp - RED_ZONE;
    if (actions[number].flags & SA_ONSTACK && !(alternate.ss_flags & SS_DISABLE)) {
        top = (uint64_t)alternate.ss_sp + alternate.ss_size;
    }
    /* The return address, then the starts of Linux's siginfo_t and ucontext_t. */
    struct {
        uint64_t restorer;
        uint64_t number, code, address;
        uint64_t context[5], registers[15], rsp, rip;
    } *pushed = (void *)((top - sizeof *pushed) / 16 * 16 - 8);
    clear_words(pushed, sizeof *pushed / 8);
    pushed->restorer = actions[number].restorer;
    pushed->number = number;
    pushed->address = address;
    copy(pushed->registers, frame, sizeof pushed->registers);
    pushed->rsp = frame->rsp;
    pushed->rip = frame->rip;

    frame->rip = actions[number].handler;
    frame->rsp = (uint64_t)pushed;
    frame->rdi = number;
    frame->rsi = (uint64_t)&pushed->number;
    frame->rdx = (uint64_t)pushed->context;
}
