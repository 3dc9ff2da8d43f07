# BIKE on cores with a carry-less multiplier of 64-bit words. All four implementations have the
# same sources, and vector.h chooses their instructions.

bike.wide_kernels := common/gf2x/clmul/clmul.c ring/walk.c wide/positions.c wide/products.c \
    wide/counters.c wide/distinct.c wide/halves.c

$(foreach name,avx2 avx512 neoncrypto neonsha3, \
    $(eval bike.$(name).sources := $(bike.logic) $(bike.wide_kernels)) \
    $(eval bike.$(name).includes := wide) \
    $(eval bike.$(name).programs := $(bike.tests) tests/clmul_test.c))

bike.avx2.programs += tests/residue_test.c
bike.avx512.programs += tests/residue_test.c

bike.avx2.needs := x86_64 avx2 bmi1 bmi2 popcnt pclmulqdq
bike.avx512.needs := $(bike.avx2.needs) avx512f avx512bw avx512vbmi avx512_vbmi2 gfni vpclmulqdq
bike.neoncrypto.needs := aarch64 neon pmull
bike.neonsha3.needs := $(bike.neoncrypto.needs) sha3
