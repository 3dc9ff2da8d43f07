/* The STM32L4R5's flash controller. Calls give NULL on success, and otherwise what went wrong. */
#ifndef HAL_STM32L4R5_FLASH_CONTROLLER_H
#define HAL_STM32L4R5_FLASH_CONTROLLER_H

#include <stddef.h>
#include <stdint.h>

#define FLASH_UNIT_BYTES 8

size_t flash_controller_page_bytes(void);

/* Erasing and programming go between these two. The end is due even if the beginning failed. */
const char *flash_controller_begin(void);
void flash_controller_end(void);

const char *flash_controller_erase(uintptr_t page);

/* Programs one erased, aligned unit, and reads it back. */
const char *flash_controller_program(uintptr_t address, const uint32_t words[2]);

#endif
