# ML-KEM: the sources of each implementation. This file is read once for each set.

ml-kem.ref.sources := ref/scheme.c ref/draw.c ref/ring.c
ml-kem.ref.includes := ref

# The scheme logic that runs on any backend of kernels.h. It needs `rows` among the includes.
ml-kem.logic := kem.c rows/pke.c rows/expanded.c

# Kernels on 32-bit words, which rest on the primitives of opt/primitives.h.
ml-kem.word_kernels := opt/bytes.c opt/noise.c
ml-kem.row_kernels := $(ml-kem.word_kernels) opt/sampler.c opt/sums.c

ml-kem.opt.sources := $(ml-kem.logic) $(ml-kem.row_kernels) opt/arithmetic.c opt/sponge.c opt/zetas.c
ml-kem.opt.includes := rows opt

-include $(dir $(lastword $(MAKEFILE_LIST)))neon/backend.mk
