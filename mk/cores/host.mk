# mk/isa/native.mk adds the features of the machine that runs make.

DESCRIPTION := host
ISA := native
# They are built on any machine of their kind, and run only where the CPU has their features.
EXTENSIONS := avx2 avx512 neoncrypto neonsha3
