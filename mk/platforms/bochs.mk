# The host's programs, on an Ice Lake CPU that Bochs emulates. It runs AVX-512 on any x86-64 machine.

include mk/platforms/host.mk
RANK := 31
RUNNER := bochs
PLATFORM_FLAGS := -DON_BOCHS
# The runner's kernel has no dynamic loader.
PLATFORM_LINK_FLAGS := -static
