# Oil and Vinegar on AArch64 NEON. `neon` needs no crypto extension. The other two make the stream
# with the AES instructions, and neonsha3 adds two products at once with EOR3.

ov.neon_kernels := neon/products.c neon/solve.c neon/oil.c neon/buckets.c

ov.neon.sources := $(ov.logic) neon/stream.c $(ov.neon_kernels)
ov.neon.includes := neon
ov.neon.needs := aarch64 neon
ov.neon.programs := $(ov.tests)

$(foreach name,neoncrypto neonsha3, \
    $(eval ov.$(name).sources := $(ov.logic) aes_stream.c $(ov.neon_kernels)) \
    $(eval ov.$(name).includes := neon) \
    $(eval ov.$(name).flags := -DOV_AES_INSTRUCTIONS) \
    $(eval ov.$(name).needs := $(call needs_of_extension,$(name))) \
    $(eval ov.$(name).programs := $(ov.tests)))
