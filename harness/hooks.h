/* What the speed, stack and hashing programs each define, and a primitive's measured.h calls. */
#ifndef HARNESS_HOOKS_H
#define HARNESS_HOOKS_H

/* The hooks are inlined so that they paint the stack from the frame that makes the call. */
#define HOOK static inline __attribute__((always_inline)) void
HOOK before_operation(void);
HOOK after_operation(const char *operation);

#endif
