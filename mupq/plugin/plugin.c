/* A QEMU plugin that counts the instructions of chosen functions, with one callback a block.
 * It follows a single core. Options: isa=thumb|aarch64, watch=FILE, report=FILE. */
#include <stdio.h>

#include "block.h"
#include "callstack.h"
#include "output.h"
#include "regions.h"

PLUGIN_EXPORT int qemu_plugin_version = PLUGIN_API;

static decoder *decode;
static struct watch_list watches;

static const struct block before_reset = {.flow = FLOW_PLAIN};
static const struct block *previous = &before_reset;
static uint64_t instructions;
static bool too_deep;

/* A plugin sees no flags, so only the next block shows whether a call or return was taken. It was
 * not if that block follows on, or starts inside the last one: from version 8.2 QEMU abandons a
 * block at a device access, and resumes after the access. */
static bool branch_taken(const struct block *from, const struct block *to) {
    return to->start <= from->start || to->start > from->end;
}

/* Not inlined, so that the common path of on_block() saves no registers. */
static __attribute__((noinline)) void follow(const struct block *from, const struct block *to,
                                             uint64_t now) {
    if (from->flow == FLOW_CALL && branch_taken(from, to)) {
        too_deep |= !callstack_push(from->end);
    } else if (from->flow == FLOW_RETURN && branch_taken(from, to) && callstack_return(to->start)) {
        regions_leave(callstack_depth(), now);
    }
    for (size_t i = 0; i < to->entry_count; i++) {
        const struct entry *entry = &to->entries[i];
        regions_enter(entry->watch, callstack_depth(), now + entry->instructions_before);
    }
}

static void on_block(unsigned int cpu, void *data) {
    (void)cpu;
    const struct block *from = previous, *to = data;
    uint64_t now = instructions;
    previous = to;
    instructions += to->instructions;
    if (from->flow != FLOW_PLAIN || to->entry_count > 0) {
        follow(from, to, now);
    }
}

static void on_translation(qemu_plugin_id_t id, struct qemu_plugin_tb *tb) {
    (void)id;
    qemu_plugin_register_vcpu_tb_exec_cb(tb, on_block, QEMU_PLUGIN_CB_NO_REGS,
                                         block_describe(tb, decode, &watches));
}

static void on_qemu_exit(qemu_plugin_id_t id, void *data) {
    (void)id;
    (void)data;
    if (too_deep) {
        output_too_deep();
    }
    regions_finish();
    output_close();
}

/* The value of NAME=VALUE, or "". */
static const char *option(int argc, char **argv, const char *name) {
    size_t length = strlen(name);
    for (int i = 0; i < argc; i++) {
        if (strncmp(argv[i], name, length) == 0 && argv[i][length] == '=') {
            return argv[i] + length + 1;
        }
    }
    return "";
}

int qemu_plugin_install(qemu_plugin_id_t id, const void *info, int argc, char **argv) {
    (void)info;
    const char *isa = option(argc, argv, "isa");
    if (strcmp(isa, "thumb") == 0) {
        decode = decode_thumb;
    } else if (strcmp(isa, "aarch64") == 0) {
        decode = decode_aarch64;
    } else {
        fprintf(stderr, "counting plugin: isa must be thumb or aarch64, not '%s'\n", isa);
        return 1;
    }
    if (!watch_list_load(&watches, option(argc, argv, "watch")) ||
        !output_open(option(argc, argv, "report"))) {
        return 1;
    }
    regions_init(watches.count);
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_atexit_cb(id, on_qemu_exit, NULL);
    return 0;
}
