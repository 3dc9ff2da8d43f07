# The machine that runs make.

DESCRIPTION := host
ISA := native
# Its architecture, such as x86_64. Every AArch64 machine that runs Linux has NEON.
FEATURES := $(subst aarch64,aarch64 neon,$(shell uname -m))
# They are built on any machine of their kind, and run only where the CPU has their features.
EXTENSIONS := avx2 avx512 neoncrypto neonsha3
