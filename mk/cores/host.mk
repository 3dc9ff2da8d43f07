# The machine that runs make.

DESCRIPTION := host
ISA := native
# The architecture that its compiler builds for, such as x86_64. On Linux, AArch64 implies NEON.
host_target := $(shell $(if $(filter clang,$(TOOLCHAIN)),$(CLANG),$(CC)) -dumpmachine 2>/dev/null)
FEATURES := $(subst aarch64,aarch64 neon,$(firstword $(subst -, ,$(host_target))))
# They are built on any machine of their kind, and run only where the CPU has their features.
EXTENSIONS := avx2 avx512 neoncrypto neonsha3
