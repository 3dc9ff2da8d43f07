# MEDS: the sources of each implementation, for all sets.

meds.common := attached.c xof.c

meds.ref.sources := $(meds.common) ref/scheme.c ref/v2024.c ref/code.c ref/matrix.c ref/bytes.c
meds.ref.includes := ref
meds.ref.cores := cortex-m4 aarch64 host
meds.ref.programs := tests/api_test.c

# The streaming scheme logic, which runs on any backend of kernels.h.
meds.logic := $(meds.common) keygen.c sign.c verify.c commit.c round.c map.c codes.c code_load.c \
	sampler.c packer.c v2024/steps.c v2024/seeds.c

meds.tests := tests/kernel_test.c tests/kernels.c tests/api_test.c

# Kernels that reduce everything to the primitives of opt/primitives.h.
meds.dot_kernels := opt/products.c opt/code.c opt/eliminate.c opt/sample.c

meds.opt.sources := $(meds.logic) $(meds.dot_kernels) opt/primitives.c opt/pack.c
meds.opt.includes := opt
meds.opt.cores := cortex-m4 aarch64 host
meds.opt.programs := $(meds.tests)

meds.m4fspeed.sources := $(meds.logic) $(meds.dot_kernels) m4/product.S m4/dots.S m4/pack.S
meds.m4fspeed.includes := opt
meds.m4fspeed.cores := cortex-m4
meds.m4fspeed.programs := $(meds.tests)

-include $(dir $(lastword $(MAKEFILE_LIST)))neon/backend.mk
