# MEDS on x86-64. One source serves both extensions; vector.h holds all that differs.

meds.x86_sources := $(meds.ways_logic) \
	x86/linear.c x86/map.c x86/eliminate.c x86/solve.c x86/bytes.c

meds.avx2.sources := $(meds.x86_sources)
meds.avx2.includes := x86
meds.avx2.needs := x86_64 avx2
meds.avx2.programs := $(meds.tests) x86/tests/vector_test.c

meds.avx512.sources := $(meds.x86_sources)
meds.avx512.includes := x86
meds.avx512.needs := x86_64 avx512f avx512bw avx512vl avx512_vnni
meds.avx512.programs := $(meds.tests) x86/tests/vector_test.c
