/* A kernel that runs one static Linux program on an emulated PC. ../machine.py starts it. */
#ifndef PC_KERNEL_H
#define PC_KERNEL_H

/* Segment selectors. */
#define KERNEL_CODE 0x18
#define USER_DATA 0x2B
#define USER_CODE 0x33
#define TASK_STATE 0x38

#define EXCEPTIONS 32
#define EXCEPTION_ENTRY_BYTES 16
/* The vector in the frame of a system call. */
#define SYSTEM_CALL 256

#ifndef __ASSEMBLER__
#include <stdbool.h>
#include <stdint.h>

#define NORETURN __attribute__((noreturn))
#define MIB (UINT64_C(1) << 20)
#define PAGE UINT64_C(4096)
#define ROUND_UP(value, step) (((value) + (step) - 1) / (step) * (step))

/* Physical memory, and the window through which the kernel sees it. */
#define STDOUT_ORIGIN (16 * MIB)
#define STDERR_ORIGIN (80 * MIB)
#define PUBLISHED_ORIGIN (84 * MIB)
#define REQUEST_ORIGIN (128 * MIB)
#define PAGES_ORIGIN (256 * MIB)
#define MEMORY_END (1024 * MIB)
#define PHYSICAL(address) ((void *)(UINT64_C(0xFFFFFFFF80000000) + (address)))

/* The registers up to rcx are in the order of Linux's ucontext_t. */
struct frame {
    uint64_t r8, r9, r10, r11, r12, r13, r14, r15, rdi, rsi, rbp, rbx, rdx, rax, rcx;
    uint64_t vector, error, rip, cs, flags, rsp, ss;
};

struct bytes {
    const uint8_t *start;
    uint64_t count;
};

static inline void copy(void *to, const void *from, uint64_t count) {
    uint64_t words = count / 8;
    __asm__ volatile("rep movsq; mov %3, %%rcx; rep movsb"
                     : "+D"(to), "+S"(from), "+&c"(words)
                     : "r"(count % 8)
                     : "memory");
}

static inline void clear_words(void *to, uint64_t words) {
    __asm__ volatile("rep stosq" : "+D"(to), "+c"(words) : "a"(UINT64_C(0)) : "memory");
}

/* entry.S */
NORETURN void resume(const struct frame *frame);

/* cpu.c */
void cpu_set_up(void);
void cpu_set_thread_pointer(uint64_t address);
uint64_t cpu_thread_pointer(void);

/* disk.c: `count` is rounded up to whole sectors. */
#define SECTOR UINT64_C(512)
void disk_read(uint64_t sector, void *to, uint64_t count);
void disk_write(uint64_t sector, const void *from, uint64_t count);

/* exchange.c: what the host asks for, and what it is told. */
void request_load(void);
struct bytes request_program(void);
uint64_t request_argument_count(void);
/* With its final NUL. */
struct bytes request_argument(uint64_t index);
/* The start is NULL if there is no such file. */
struct bytes request_file(const char *name);
/* To descriptor 1 or 2, or to the log of secrets.c. */
#define PUBLISHED 3
void reply_write(uint64_t descriptor, const void *bytes, uint64_t count);
void reply_count_secrets(uint64_t bytes);
/* On standard error: the text, then the number in hexadecimal. */
void reply_note(const char *text, uint64_t number);
/* A negative status is a signal. */
NORETURN void reply_exit(int64_t status);
/* Ends the run because the kernel cannot go on. */
NORETURN void give_up(const char *text, uint64_t number);

/* memory.c. Rights are mmap()'s PROT_ bits. */
void memory_set_up(void);
/* Drops the contents of the pages too, unless they are to be kept. */
void memory_set_rights(uint64_t start, uint64_t count, uint64_t rights, bool keep);
/* Addresses that have not been given out before. */
uint64_t memory_reserve(uint64_t count);
/* Supplies a page at its first use; false if the program may not use it. */
bool memory_supply(uint64_t address);

/* program.c */
NORETURN void program_start(void);

/* signals.c */
int64_t signal_set_action(uint64_t number, const void *action, void *old);
int64_t signal_set_stack(const void *stack, void *old);
/* Makes the frame enter the program's handler, or ends the run if there is none. */
void signal_raise(struct frame *frame, uint64_t number, uint64_t address);

/* secrets.c */
void secrets_mark(uint8_t *bytes, uint64_t count);
void secrets_publish(uint8_t *bytes, uint64_t count);

/* calls.c */
void system_call(struct frame *frame);

#endif
#endif
