/* The memory map, as ldscripts/baremetal.ld.in lays it out, and the start-up built on it. */
#ifndef HAL_BAREMETAL_MEMORY_H
#define HAL_BAREMETAL_MEMORY_H

#include "platform.h"

#define REGISTER(address) (*(volatile uint32_t *)(uintptr_t)(address))

/* The stack's limit moves in steps of this size, which is QEMU's page on a Cortex-M. */
#define STACK_LIMIT_STEP 1024

/* Bytes that stay free between the heap and that limit, for a platform to deny. */
#ifndef STACK_GUARD_BYTES
#define STACK_GUARD_BYTES 0
#endif

/* The four areas. On a board `job` is the part of `code` after the image.
 * `ram` holds static data, then the heap. */
extern uint8_t link_code_start[], link_code_end[];
extern uint8_t link_job_start[], link_job_end[];
extern uint8_t link_stack_start[], link_stack_end[];
extern uint8_t link_ram_start[], link_ram_end[];

/* Where `ram` and `stack` are the same bytes this is link_ram_end; otherwise link_ram_start. */
extern uint8_t link_shared_end[];

/* Static data: initialised from link_data_image up to link_data_end, then zero up to the heap. */
extern uint8_t link_data_start[], link_data_end[], link_data_image[], link_heap_start[];

/* Moves the end of the heap as sbrk does, but ends the run when no memory is left. */
void *memory_move_break(ptrdiff_t increment);

/* Called by the core's reset code, once the stack and the FPU work. */
NORETURN void start_program(void);

/* From the platform: prepares console and memory protection; static data is ready by then. */
void platform_start(void);
/* From the platform: follows a rise of platform_stack_limit(). */
void platform_guard_stack(void);

#endif
