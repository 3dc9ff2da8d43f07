# Any Armv8.2 core with the SHA-3 instructions. Only instructions are counted.

DESCRIPTION := Armv8.2 core with SHA-3
CPU := armv8-sha3
ISA := aarch64
FEATURES := neon
EXTENSIONS := neoncrypto neonsha3
CORE_FLAGS := -march=armv8-a -mtune=cortex-a76

TAINT_RULES := aarch64
