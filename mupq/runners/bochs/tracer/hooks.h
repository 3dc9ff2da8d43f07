#ifndef TRACER_HOOKS_H
#define TRACER_HOOKS_H

/* Ends Bochs, with the reason on standard error. */
__attribute__((noreturn)) void give_up(const char *reason);

/* A function, by the name that the linker knows. */
void *find_in_bochs(const char *name);

/* Makes one of Bochs's instrumentation callbacks go on to the handler. */
void hook(const char *name, void *handler);

#endif
