# The tools of the machine that runs make.

COMPILER := $(if $(filter clang,$(TOOLCHAIN)),$(CLANG),$(CC))
LINKER := $(COMPILER)
ARCHIVER := $(AR)

optimise.speed := -O2
# Valgrind 3.19 cannot read Clang's DWARF 5.
CORE_FLAGS += -gdwarf-4
# hal/host/ takes over the wrapped calls. Lazy binding would add to the stack figures.
CORE_LINK_FLAGS := -pthread -Wl,-z,now,-z,noexecstack \
    $(addprefix -Wl$(comma)--wrap=,main exit _exit _Exit abort __assert_fail) \
    $(addprefix -Wl$(comma)--wrap=,posix_memalign sbrk mmap munmap)
LINKER_TEMPLATE :=

# For `pqcortex export`: mupq/export/machine.py explains these.
EXPORT_TITLE := the kind of machine that exported it
EXPORT_ASSEMBLER_FLAGS := -Wa,--noexecstack
