#include "mmu.h"

#include "system_registers.h"

#define BLOCK_SHIFT 21
#define TABLE_ENTRIES 512
#define GIGABYTES 4

#define DESCRIPTOR_BLOCK 1u
#define DESCRIPTOR_TABLE 3u
#define ATTRIBUTE_NORMAL (1u << 2 | 3u << 8) /* MAIR entry 1, inner shareable */
#define READ_ONLY (1u << 7)
#define ACCESS_FLAG (1u << 10)
#define NEVER_EXECUTE (UINT64_C(3) << 53)

/* Entry 0: Device-nGnRnE. Entry 1: Normal, write-back. */
#define MAIR 0xFF00u
/* T0SZ 32; walks are write-back and inner shareable; 4 KiB granule; no walks from TTBR1. */
#define TCR (32u | 1u << 8 | 1u << 10 | 3u << 12 | 1u << 23)
#define SCTLR_M (1u << 0)
#define SCTLR_A (1u << 1)
#define SCTLR_C (1u << 2)
#define SCTLR_I (1u << 12)

static const uint64_t attributes[] = {
    [MMU_READ_EXECUTE] = ATTRIBUTE_NORMAL | READ_ONLY,
    [MMU_READ] = ATTRIBUTE_NORMAL | READ_ONLY | NEVER_EXECUTE,
    [MMU_READ_WRITE] = ATTRIBUTE_NORMAL | NEVER_EXECUTE,
    [MMU_DEVICE] = NEVER_EXECUTE,
};

/* Start-up must not zero the tables. Volatile keeps their stores aligned while the MMU is off. */
#define TABLE __attribute__((section(".noinit"), aligned(4096))) static volatile uint64_t
TABLE level1[TABLE_ENTRIES];
TABLE level2[GIGABYTES * TABLE_ENTRIES];

void mmu_clear(void) {
    for (unsigned i = 0; i < GIGABYTES * TABLE_ENTRIES; i++) {
        level2[i] = 0;
    }
    for (unsigned i = 0; i < GIGABYTES; i++) {
        level1[i] = (uintptr_t)&level2[i * TABLE_ENTRIES] | DESCRIPTOR_TABLE;
    }
}

void mmu_map(uintptr_t start, uintptr_t end, enum mmu_access access) {
    for (uintptr_t block = start >> BLOCK_SHIFT; block << BLOCK_SHIFT < end; block++) {
        level2[block] = block << BLOCK_SHIFT | attributes[access] | ACCESS_FLAG | DESCRIPTOR_BLOCK;
    }
}

void mmu_enable(void) {
    WRITE_SYSTEM_REGISTER(mair_el1, MAIR);
    WRITE_SYSTEM_REGISTER(tcr_el1, TCR);
    WRITE_SYSTEM_REGISTER(ttbr0_el1, (uintptr_t)level1);
    __asm__ volatile("dsb sy\n\ttlbi vmalle1\n\tic iallu\n\tdsb sy\n\tisb" : : : "memory");
    uint64_t control = READ_SYSTEM_REGISTER(sctlr_el1) & ~(uint64_t)SCTLR_A;
    WRITE_SYSTEM_REGISTER(sctlr_el1, control | SCTLR_M | SCTLR_C | SCTLR_I);
}
