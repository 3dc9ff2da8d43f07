# MEDS on AArch64 NEON, scheduled for the Cortex-A72.

meds.neon.sources := $(meds.logic) neon/product.S.py neon/inverses.S.py neon/linear.c neon/map.c \
	neon/eliminate.c neon/solve.c neon/bytes.c
meds.neon.includes := neon
meds.neon.cores := aarch64
meds.neon.programs := $(meds.tests)
