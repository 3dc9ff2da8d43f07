/* Follows the program from inside Bochs, which loads this library through LD_PRELOAD.
 *
 * The path of a run is the list of its branches, taken or not, calls and returns, each with its
 * destination. A run writes that to the file "path", or compares with it if PQCORTEX_TRACE is
 * "compare". It also hashes, for each instruction, the address and size of every access that the
 * instruction makes. The file "report" has one of these, with the numbers in hexadecimal:
 *
 *   access INSTRUCTION HASH    for each instruction, and then "end BRANCHES"
 *   branch INSTRUCTION         the first that went another way than in "path"; the run stops there
 *   fault INSTRUCTION          likewise, where no branch left the path */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hooks.h"

/* A static program's code lies below the first, and all its memory below the second. */
#define CODE_END (UINT64_C(1) << 26)
#define USER_END (UINT64_C(1) << 47)
#define MOST_ACCESSING_INSTRUCTIONS (1 << 22)

static FILE *path, *report;
static bool comparing, started;
static uint64_t branches, last_exception;
/* By the address of an instruction's last byte, and a list of those that are in use. */
static uint64_t hashes[CODE_END];
static uint32_t accessing[MOST_ACCESSING_INSTRUCTIONS], accessing_count;

static uint64_t (*next_instruction)(void);

static void on_branch(uint64_t from, uint64_t to) {
    /* The boot ROM's addresses are low too, but the kernel runs between it and the program. */
    started |= from >= USER_END;
    if (!started || from >= USER_END) {
        return;
    }
    uint32_t step[2] = {from, to}, expected[2] = {0, 0};
    branches++;
    if (!comparing) {
        fwrite_unlocked(step, sizeof step, 1, path);
    } else if (fread_unlocked(expected, sizeof expected, 1, path) != 1 ||
               memcmp(step, expected, sizeof step) != 0) {
        const bool same_branch = step[0] == expected[0];
        fprintf(report, "%s %" PRIx64 "\n", same_branch ? "branch" : "fault",
                same_branch ? from : last_exception);
        _exit(fclose(report) != 0);
    }
}

static void on_access(uint64_t address, unsigned bytes) {
    const uint64_t instruction = next_instruction() - 1;
    if (!started || instruction >= USER_END || address >= USER_END) {
        return;
    }
    if (instruction >= CODE_END || accessing_count == MOST_ACCESSING_INSTRUCTIONS) {
        give_up("the program has too much code");
    }
    if (hashes[instruction] == 0) {
        accessing[accessing_count++] = instruction;
    }
    /* The multiplier is 2^64 divided by the golden ratio. A hash that is in use is never 0. */
    uint64_t hash = (hashes[instruction] ^ address ^ (uint64_t)bytes << 48) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
    hashes[instruction] = hash + (hash == 0);
}

/* These have the arguments of Bochs's instrumentation callbacks. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

static void taken(unsigned cpu, uint64_t from, uint64_t to) {
    on_branch(from, to);
}

static void not_taken(unsigned cpu, uint64_t from) {
    on_branch(from, 0);
}

static void jumped(unsigned cpu, unsigned kind, uint64_t from, uint64_t to) {
    on_branch(from, to);
}

static void accessed(unsigned cpu, uint64_t address, uint64_t physical, unsigned bytes) {
    on_access(address, bytes);
}

static void prefetched(unsigned cpu, unsigned kind, unsigned segment, uint64_t address) {
    on_access(address % USER_END, 0);
}

static void faulted(unsigned cpu, unsigned vector, unsigned code) {
    last_exception = next_instruction() - 1;
}

__attribute__((constructor)) static void begin(void) {
    const char *mode = getenv("PQCORTEX_TRACE");
    comparing = mode != NULL && strcmp(mode, "compare") == 0;
    path = fopen("path", comparing ? "rb" : "wb");
    report = fopen("report", "w");
    if (path == NULL || report == NULL) {
        give_up("cannot open its files");
    }
    next_instruction = find_in_bochs("_Z14bx_dbg_get_ripv");
    hook("_Z27bx_instr_cnear_branch_takenjmm", taken);
    hook("_Z31bx_instr_cnear_branch_not_takenjm", not_taken);
    hook("_Z22bx_instr_ucnear_branchjjmm", jumped);
    hook("_Z19bx_instr_lin_accessjmmjjj", accessed);
    hook("_Z22bx_instr_prefetch_hintjjjm", prefetched);
    hook("_Z18bx_instr_exceptionjjj", faulted);
}

__attribute__((destructor)) static void end(void) {
    if (comparing && getc(path) != EOF) {
        fprintf(report, "fault %" PRIx64 "\n", last_exception);
    } else if (!ferror(path) && fclose(path) == 0) {
        for (uint32_t index = 0; index < accessing_count; index++) {
            fprintf(report, "access %x %" PRIx64 "\n", accessing[index], hashes[accessing[index]]);
        }
        fprintf(report, "end %" PRIx64 "\n", branches);
    }
    fclose(report);
}
