# The programs that compile and link for a core whose tools start with CROSS_PREFIX.
#
# Clang brings no C library for bare metal. So it takes GCC's headers, and GCC links its objects.
# A core states CLANG_FLAGS, and in LIBC_FLAGS what GCC needs to find that library.

LINKER := $(CROSS_PREFIX)gcc
ARCHIVER := $(CROSS_PREFIX)gcc-ar

ifeq ($(TOOLCHAIN),clang)
libc_headers := $(dir $(firstword $(filter %/stdlib.h, \
    $(shell $(LINKER) $(LIBC_FLAGS) -M -include stdlib.h -x c /dev/null 2>/dev/null))))
COMPILER := $(strip $(CLANG) $(CLANG_FLAGS) -nostdlibinc $(addprefix -isystem ,$(libc_headers)))
CORE_LINK_FLAGS += $(LIBC_FLAGS) -Wl,-z,noexecstack
else
COMPILER := $(LINKER)
CORE_FLAGS += $(LIBC_FLAGS)
endif
