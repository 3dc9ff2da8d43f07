/* An identity map of the first 4 GiB, in blocks of 2 MiB. What is not mapped faults. */
#ifndef HAL_AARCH64_MMU_H
#define HAL_AARCH64_MMU_H

#include <stdint.h>

enum mmu_access { MMU_READ_EXECUTE, MMU_READ, MMU_READ_WRITE, MMU_DEVICE };

/* Call these in this order. They run before static data is set up, and use none. */
void mmu_clear(void);
void mmu_map(uintptr_t start, uintptr_t end, enum mmu_access access);
/* Turns on the MMU and both caches. */
void mmu_enable(void);

/* From the platform: makes the calls above. */
void platform_map_memory(void);

#endif
