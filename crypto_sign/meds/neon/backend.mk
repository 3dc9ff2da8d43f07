# MEDS on AArch64 NEON, scheduled for the Cortex-A72.

meds.neon.rounds := $(if $(meds.parhash),neon/parhash.c,commit.c)
meds.neon.kernels := neon/product.S.py neon/inverses.S.py neon/linear.c neon/map.c \
	neon/eliminate.c neon/solve.c neon/bytes.c
meds.neon.sources := $(patsubst commit.c,$(meds.neon.rounds),$(meds.logic)) $(meds.neon.kernels)
meds.neon.includes := neon
meds.neon.needs := aarch64 neon
meds.neon.programs := $(meds.tests)

# The same kernels, on the common code's Keccak for the SHA-3 instructions.
meds.neonsha3.sources := $(meds.ways_logic) $(meds.neon.kernels)
meds.neonsha3.includes := neon
meds.neonsha3.needs := aarch64 neon sha3
meds.neonsha3.programs := $(meds.tests)
