# ML-DSA on AArch64 NEON, scheduled for the Cortex-A72.

ml-dsa.neon.sources := $(ml-dsa.logic) neon/ntt.S.py neon/products.c neon/matrix.c neon/secrets.c \
	neon/pack.c neon/checks.c
ml-dsa.neon.includes := neon
ml-dsa.neon.needs := aarch64 neon
ml-dsa.neon.programs := $(ml-dsa.tests)
