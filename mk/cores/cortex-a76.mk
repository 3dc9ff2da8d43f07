# The core of the Raspberry Pi 5. It has no timing model, so only instructions are counted.

DESCRIPTION := Cortex-A76
CPU := cortex-a76
ISA := aarch64
FEATURES := neon
EXTENSIONS := neoncrypto
# -mcpu would let the compiler use the extensions everywhere.
CORE_FLAGS := -march=armv8-a -mtune=cortex-a76

TAINT_RULES := aarch64
