COMPILER := $(CC)
ARCHIVER := $(AR)
COMMON_FOLDER :=

optimise.speed := -O2
CORE_FLAGS :=
# hal/host/ takes over the wrapped calls. Lazy binding would add to the stack figures.
CORE_LINK_FLAGS := -pthread -Wl,-z,now,-z,noexecstack \
    $(addprefix -Wl$(comma)--wrap=,main exit _exit _Exit abort __assert_fail)
LINKER_TEMPLATE :=
