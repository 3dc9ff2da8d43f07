/* The memory protection unit. Where regions overlap, the later one wins. Whatever is in none of
 * them faults, except the core's own registers. */
#ifndef HAL_CORTEX_M4_MPU_H
#define HAL_CORTEX_M4_MPU_H

#include <stdint.h>

#define MPU_REGIONS 8

/* MPU_RASR: XN [28], AP [26:24], and in TEX [21:19], C [17] and B [16] the memory types of the
 * default map, so that protection leaves the write buffer, and with it the cycles, as they were. */
#define MPU_NO_ACCESS (1u << 28)
#define MPU_READ_EXECUTE (6u << 24 | 1u << 17)
#define MPU_READ_WRITE_EXECUTE (3u << 24 | 1u << 17)
#define MPU_READ_WRITE (1u << 28 | 3u << 24 | 1u << 19 | 1u << 17 | 1u << 16)
#define MPU_DEVICE (1u << 28 | 3u << 24 | 1u << 16)

/* Covers [start, end) with eighths of a region whose size is a power of two, 256 at the least,
 * that divides start. The MPU must be disabled. */
void mpu_set_region(unsigned region, uintptr_t start, uintptr_t end, uint32_t access);

void mpu_disable(void);
void mpu_enable(void);

#endif
