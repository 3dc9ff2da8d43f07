/* Debian's Bochs is built with its instrumentation callbacks, but each is an empty function, padded
 * to 16 bytes. A jump is written over it, in this process alone. */
#define _GNU_SOURCE
#include "hooks.h"

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define FUNCTION_STEP 16
#define PAGE 4096
#define ENDBR64 "\xF3\x0F\x1E\xFA"
#define RET 0xC3

void give_up(const char *reason) {
    fprintf(stderr, "tracer: %s\n", reason);
    _exit(1);
}

void *find_in_bochs(const char *name) {
    void *function = dlsym(RTLD_DEFAULT, name);
    if (function == NULL) {
        give_up("this Bochs was built without its debugger or its instrumentation");
    }
    return function;
}

void hook(const char *name, void *handler) {
    uint8_t *callback = find_in_bochs(name);
    /* movabs $handler, %rax; jmp *%rax */
    const struct __attribute__((packed)) {
        uint8_t load[2];
        void *handler;
        uint8_t jump[2];
    } code = {{0x48, 0xB8}, handler, {0xFF, 0xE0}};

    if ((uintptr_t)callback % FUNCTION_STEP != 0 ||
        callback[memcmp(callback, ENDBR64, 4) == 0 ? 4 : 0] != RET) {
        give_up("the instrumentation callbacks of this Bochs are not empty functions");
    }
    void *page = callback - (uintptr_t)callback % PAGE;
    if (mprotect(page, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC) != 0) {
        give_up("the system does not let it attach to Bochs");
    }
    memcpy(callback, &code, sizeof code);
}
