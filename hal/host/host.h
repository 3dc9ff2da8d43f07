#ifndef HAL_HOST_H
#define HAL_HOST_H

#include "platform.h"

/* Makes the calling thread's crashes end in an ERROR line. */
void host_catch_faults(void);

/* The address above the frame of main(). */
uintptr_t host_stack_top(void);

#endif
