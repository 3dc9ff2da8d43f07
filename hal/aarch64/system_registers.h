#ifndef HAL_AARCH64_SYSTEM_REGISTERS_H
#define HAL_AARCH64_SYSTEM_REGISTERS_H

#include <stdint.h>

#define READ_SYSTEM_REGISTER(name)                                                                 \
    ({                                                                                             \
        uint64_t value_;                                                                           \
        __asm__ volatile("mrs %0, " #name : "=r"(value_));                                         \
        value_;                                                                                    \
    })

#define WRITE_SYSTEM_REGISTER(name, value)                                                         \
    __asm__ volatile("msr " #name ", %0\n\tisb" : : "r"((uint64_t)(value)) : "memory")

#endif
