# Oil and Vinegar on x86-64. The two implementations share the loops of this folder, and differ in
# how they multiply (multiply.h), solve and verify.

ov.x86_kernels := aes_stream.c x86/products.c x86/oil.c

ov.avx2.sources := $(ov.logic) $(ov.x86_kernels) avx2/solve.c avx2/buckets.c
ov.avx2.includes := avx2 x86
ov.avx2.needs := $(call needs_of_extension,avx2)
ov.avx2.programs := $(ov.tests) tests/residue_test.c

ov.avx512.sources := $(filter-out logarithms.c,$(ov.logic)) $(ov.x86_kernels) avx512/solve.c \
	avx512/one_bucket.c
ov.avx512.includes := avx512 x86
ov.avx512.needs := $(call needs_of_extension,avx512)
ov.avx512.programs := $(ov.tests) tests/residue_test.c
