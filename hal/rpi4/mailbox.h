/* Questions to the VideoCore's firmware. */
#ifndef HAL_RPI4_MAILBOX_H
#define HAL_RPI4_MAILBOX_H

#include <stdint.h>

/* Each gives NULL and the answer, or says why there is none. */
const char *mailbox_arm_clock(uint32_t *hertz);
const char *mailbox_throttling(uint32_t *flags);

#endif
