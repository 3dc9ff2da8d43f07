/* Two macros that PQClean's schemes expect. */
#ifndef PQCLEAN_COMMON_COMPAT_H
#define PQCLEAN_COMMON_COMPAT_H

#define PQCLEAN_VLA(type, name, count) type name[count]

/* Hides a value from the optimiser. Callers rely on the semicolon being here. */
#define PQCLEAN_PREVENT_BRANCH_HACK(value) __asm__("" : "+r"(value));

#endif
