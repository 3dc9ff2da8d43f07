/* The system calls that a test program needs. Any other fails with ENOSYS. */
#include <asm/errno.h>
#include <asm/prctl.h>
#include <asm/unistd.h>
#include <linux/fcntl.h>
#include <linux/mman.h>

#include "kernel.h"

#define MOST_FILES 16
#define FIRST_FILE 3
#define PROCESS_ID 1
/* The calls of harness/ct/marks.h, which Linux does not have. */
#define MARK_SECRET 0x5000
#define MARK_PUBLIC 0x5001

/* What is left to read of each open file. */
static struct bytes files[MOST_FILES];

static int64_t open_file(const char *name, uint64_t flags) {
    for (int64_t descriptor = FIRST_FILE; descriptor < MOST_FILES; descriptor++) {
        if ((flags & O_ACCMODE) != O_RDONLY) {
            return -EROFS;
        }
        if (!files[descriptor].start) {
            files[descriptor] = request_file(name);
            return files[descriptor].start ? descriptor : -ENOENT;
        }
    }
    return -EMFILE;
}

static int64_t read_file(uint64_t descriptor, void *to, uint64_t count) {
    if (descriptor >= MOST_FILES || !files[descriptor].start) {
        return -EBADF;
    }
    struct bytes *file = &files[descriptor];
    count = count < file->count ? count : file->count;
    copy(to, file->start, count);
    *file = (struct bytes){file->start + count, file->count - count};
    return (int64_t)count;
}

static int64_t write_parts(uint64_t descriptor, const struct bytes *parts, uint64_t count) {
    int64_t written = 0;
    if (descriptor != 1 && descriptor != 2) {
        return -EBADF;
    }
    for (; count > 0; count--, parts++) {
        reply_write(descriptor, parts->start, parts->count);
        written += (int64_t)parts->count;
    }
    return written;
}

static int64_t map(uint64_t start, uint64_t count, uint64_t rights, uint64_t flags) {
    if (!(flags & MAP_ANONYMOUS)) {
        return -ENODEV;
    }
    start = flags & MAP_FIXED ? start : memory_reserve(count);
    memory_set_rights(start, count, rights, false);
    return (int64_t)start;
}

static int64_t move_break(uint64_t wanted) {
    static const uint64_t origin = UINT64_C(0x600000000000);
    static uint64_t end = origin;
    if (wanted >= origin && wanted - origin < MEMORY_END) {
        if (wanted < end) {
            memory_set_rights(ROUND_UP(wanted, PAGE), ROUND_UP(end, PAGE) - ROUND_UP(wanted, PAGE),
                              PROT_NONE, false);
        }
        memory_set_rights(origin, wanted - origin, PROT_READ | PROT_WRITE, true);
        end = wanted;
    }
    return (int64_t)end;
}

/* There may be one thread beside the first. It runs to its end before its parent goes on. */
static struct {
    struct frame frame;
    uint64_t thread_pointer;
    uint32_t *child_id;
} parent;

static int64_t start_thread(struct frame *frame) {
    if (parent.child_id || frame->rsi == 0) {
        return -ENOSYS;
    }
    copy(&parent.frame, frame, sizeof *frame);
    parent.thread_pointer = cpu_thread_pointer();
    parent.child_id = (uint32_t *)frame->r10;
    *parent.child_id = PROCESS_ID + 1;
    frame->rsp = frame->rsi;
    cpu_set_thread_pointer(frame->r8);
    return 0;
}

static int64_t end_thread(struct frame *frame) {
    copy(frame, &parent.frame, sizeof *frame);
    cpu_set_thread_pointer(parent.thread_pointer);
    *parent.child_id = 0;
    parent.child_id = 0;
    return PROCESS_ID + 1;
}

static int64_t result_of(struct frame *frame) {
    const uint64_t first = frame->rdi, second = frame->rsi, third = frame->rdx;
    switch (frame->rax) {
    case __NR_openat:
        return open_file((const char *)second, third);
    case __NR_read:
        return read_file(first, (void *)second, third);
    case __NR_close:
        if (first >= FIRST_FILE && first < MOST_FILES) {
            files[first].start = 0;
        }
        return 0;
    case __NR_write:
        return write_parts(first, &(struct bytes){(const uint8_t *)second, third}, 1);
    case __NR_writev:
        return write_parts(first, (const struct bytes *)second, third);
    case __NR_lseek:
        return -ESPIPE;
    case __NR_mmap:
        return map(first, second, third, frame->r10);
    case __NR_mprotect:
        memory_set_rights(first, second, third, true);
        return 0;
    case __NR_munmap:
        memory_set_rights(first, second, PROT_NONE, false);
        return 0;
    case __NR_brk:
        return move_break(first);
    case __NR_arch_prctl:
        if (first != ARCH_SET_FS) {
            return -EINVAL;
        }
        cpu_set_thread_pointer(second);
        return 0;
    case __NR_rt_sigaction:
        return signal_set_action(first, (const void *)second, (void *)third);
    case __NR_sigaltstack:
        return signal_set_stack((const void *)first, (void *)second);
    case __NR_rt_sigprocmask:
        return 0;
    case __NR_rt_sigreturn:
        give_up("a signal handler returned: its stack was at ", frame->rsp);
    case __NR_tgkill:
        signal_raise(frame, third, 0);
        return 0;
    case __NR_getpid:
    case __NR_gettid:
    case __NR_set_tid_address:
        return PROCESS_ID;
    case __NR_clone:
        return start_thread(frame);
    case __NR_exit:
        if (parent.child_id) {
            return end_thread(frame);
        }
        reply_exit(first & 0xFF);
    case __NR_exit_group:
        reply_exit(first & 0xFF);
    case MARK_SECRET:
        secrets_mark((uint8_t *)first, second);
        return 0;
    case MARK_PUBLIC:
        secrets_publish((uint8_t *)first, second);
        return 0;
    default:
        return -ENOSYS;
    }
}

void system_call(struct frame *frame) {
    frame->rax = (uint64_t)result_of(frame);
}
