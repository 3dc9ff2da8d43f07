# The host's programs, on an Ice Lake CPU that Bochs emulates. It runs AVX-512 on any x86-64 machine.

include mk/platforms/host.mk
RANK := 31
RUNNER := bochs
PLATFORM_FLAGS := -DON_BOCHS
# The runner's kernel has no dynamic loader.
PLATFORM_LINK_FLAGS := -static

# What -fsanitize=kernel-address needs to work as AddressSanitizer does on the host.
ifneq ($(findstring kernel-address,$(EXTRA_CFLAGS)),)
HAL_FOLDERS += bochs
shadow_origin := 0x7fff8000
HAL_FLAGS += -DSHADOW_ORIGIN=$(shadow_origin)
PLATFORM_FLAGS += -fasan-shadow-offset=$(shadow_origin) --param=asan-stack=1 --param=asan-globals=1 \
    --param=asan-instrumentation-with-call-threshold=1000000
PLATFORM_LINK_FLAGS += -Wl,-e,sanitised_start,--wrap=memcpy,--wrap=memmove,--wrap=memset
endif
