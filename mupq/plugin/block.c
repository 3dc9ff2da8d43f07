#include "block.h"

#include "memory.h"

static struct block *add_entry(struct block *block, struct entry entry) {
    block = resize(block, sizeof *block + (block->entry_count + 1) * sizeof entry);
    block->entries[block->entry_count++] = entry;
    return block;
}

struct block *block_describe(const struct qemu_plugin_tb *tb, decoder *decode,
                             const struct watch_list *watches) {
    struct block *block = resize(NULL, sizeof *block);
    block->start = qemu_plugin_insn_vaddr(qemu_plugin_tb_get_insn(tb, 0));
    block->instructions = qemu_plugin_tb_n_insns(tb);
    block->entry_count = 0;

    for (size_t i = 0; i < block->instructions; i++) {
        const struct qemu_plugin_insn *insn = qemu_plugin_tb_get_insn(tb, i);
        uint64_t address = qemu_plugin_insn_vaddr(insn);
        struct instruction instruction = decode(instruction_word(insn));
        block->end = address + instruction.bytes;
        block->flow = instruction.flow;
        for (size_t w = 0; w < watches->count; w++) {
            if (watches->items[w].address == address) {
                block = add_entry(block, (struct entry){&watches->items[w], i});
            }
        }
    }
    return block;
}
