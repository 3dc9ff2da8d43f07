/* From reset to main() and out again. */
#include <string.h>

#include "memory.h"

typedef void (*constructor)(void);
extern const constructor link_constructors_start[], link_constructors_end[];

int main(void);

void start_program(void) {
    /* On AArch64 libc's memcpy needs the MMU, which is why the reset code has turned it on. */
    memcpy(link_data_start, link_data_image, (uintptr_t)link_data_end - (uintptr_t)link_data_start);
    memset(link_data_end, 0, (uintptr_t)link_heap_start - (uintptr_t)link_data_end);
    platform_start();
    for (const constructor *run = link_constructors_start; run != link_constructors_end; run++) {
        (*run)();
    }
    platform_exit(main());
}
