/* Loads a static ELF program, and starts it as the System V ABI for x86-64 says in section 3.4. */
#include <linux/auxvec.h>
#include <linux/elf.h>
#include <linux/mman.h>

#include "kernel.h"

#define STACK_END UINT64_C(0x7FFF00000000)
#define STACK_BYTES (64 * MIB)

static void load(const uint8_t *file, const Elf64_Phdr *segment) {
    uint64_t rights = PROT_READ | (segment->p_flags & PF_W ? PROT_WRITE : 0) |
                      (segment->p_flags & PF_X ? PROT_EXEC : 0);
    memory_set_rights(segment->p_vaddr, segment->p_memsz, PROT_READ | PROT_WRITE, true);
    copy((void *)segment->p_vaddr, file + segment->p_offset, segment->p_filesz);
    memory_set_rights(segment->p_vaddr, segment->p_memsz, rights, true);
}

static uint64_t stack_pointer = STACK_END;

static uint64_t push(const void *bytes, uint64_t count) {
    stack_pointer -= count;
    copy((void *)stack_pointer, bytes, count);
    return stack_pointer;
}

void program_start(void) {
    const uint8_t *file = request_program().start;
    const Elf64_Ehdr *header = (const void *)file;
    const Elf64_Phdr *segments = (const void *)(file + header->e_phoff);
    for (unsigned index = 0; index < header->e_phnum; index++) {
        if (header->e_type != ET_EXEC || segments[index].p_type == PT_INTERP) {
            give_up("the program was not linked with -static: its ELF type is ", header->e_type);
        }
        if (segments[index].p_type == PT_LOAD) {
            load(file, &segments[index]);
        }
    }

    memory_set_rights(STACK_END - STACK_BYTES, STACK_BYTES, PROT_READ | PROT_WRITE, false);
    uint64_t headers = push(segments, header->e_phnum * sizeof *segments);
    uint64_t count = request_argument_count(), text = stack_pointer;
    for (uint64_t index = count; index-- > 0;) {
        push(request_argument(index).start, request_argument(index).count);
    }
    /* The arguments and the empty environment each end in 0. Every run has the same "random" bytes,
     * which are those of the headers. */
    const uint64_t rest[] = {0,         0,    AT_PHDR,   headers, AT_PHNUM, header->e_phnum,
                             AT_PAGESZ, PAGE, AT_RANDOM, headers, AT_NULL,  0};
    stack_pointer = stack_pointer / 16 * 16 - (count + 1) % 2 * 8;
    push(rest, sizeof rest);
    for (uint64_t index = count; index-- > 0;) {
        text -= request_argument(index).count;
        push(&text, sizeof text);
    }
    push(&count, sizeof count);

    static struct frame first = {.cs = USER_CODE, .ss = USER_DATA, .flags = 2};
    first.rip = header->e_entry;
    first.rsp = stack_pointer;
    resume(&first);
}
