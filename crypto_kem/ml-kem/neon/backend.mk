# ML-KEM on AArch64 NEON, scheduled for the Cortex-A72.

ml-kem.neon.sources := $(ml-kem.logic) neon/ntt.S.py neon/products.c neon/bytes.c neon/matrix.c \
	neon/noise.c
ml-kem.neon.includes := rows neon
ml-kem.neon.needs := aarch64 neon
ml-kem.neon.programs := $(ml-kem.tests)
