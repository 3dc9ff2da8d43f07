# The QC-MDPC toolbox, a library beside the schemes. In B/crypto_kem/bike/toolbox/:
#
#   libqcmdpc.a   all that toolbox/qcmdpc.h needs but the common code; `make qcmdpc` builds both
#   kernels.elf, driver.elf

LIBRARIES += qcmdpc
qcmdpc.family := bike
qcmdpc.folder := crypto_kem/bike/toolbox
qcmdpc.images := $B/$(qcmdpc.folder)

qcmdpc.portable := toolbox/portable/schoolbook.c toolbox/portable/slices.c
qcmdpc.host := $(qcmdpc.portable) toolbox/portable/word_product.c opt/leaf.c
qcmdpc.cortex-m4 := $(qcmdpc.portable) toolbox/m4/word_product.S opt/leaf.c
qcmdpc.aarch64 := toolbox/neon/schoolbook.c toolbox/neon/slices.c opt/leaf.c
qcmdpc.sources := $(addprefix toolbox/,generators.c apply.c hash.c multiply.c count.c decode.c) \
    ring/karatsuba.c $(qcmdpc.$(or $(NATIVE_CORE),$(CORE)))

qcmdpc.flags = $(OWN_FLAGS) -I$(qcmdpc.folder) -Icrypto_kem/bike
qcmdpc.program_flags = $(harness_flags) -I$(qcmdpc.folder)

.PHONY: qcmdpc
qcmdpc: $(qcmdpc.images)/libqcmdpc.a $B/libcommon.a

$(qcmdpc.images)/libqcmdpc.a: \
    $(call compile,$(qcmdpc.images)/library,crypto_kem/bike/,$(qcmdpc.sources),qcmdpc.flags)
	$(archive)

$(foreach object,$(call compile,$(qcmdpc.images)/programs,$(qcmdpc.folder)/tests/, \
        kernels.c driver.c,qcmdpc.program_flags), \
    $(eval $(call image_rule,$(qcmdpc.images),$(object),$(qcmdpc.images)/libqcmdpc.a)))
