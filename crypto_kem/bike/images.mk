# The QC-MDPC toolbox, a library beside the schemes. In B/crypto_kem/bike/toolbox/:
#
#   libqcmdpc.a   all that toolbox/qcmdpc.h needs but the common code; `make qcmdpc` builds both
#   NAME.elf      for each toolbox/tests/NAME.c

LIBRARIES += qcmdpc
qcmdpc.family := bike
qcmdpc.folder := crypto_kem/bike/toolbox
qcmdpc.images := $B/$(qcmdpc.folder)

# From toolbox/, and then from BIKE.
qcmdpc.shared := generators.c apply.c hash.c multiply.c count.c decode.c
qcmdpc.host := portable/schoolbook.c portable/word_product.c portable/slices.c portable/sums.c
qcmdpc.cortex-m4 := portable/schoolbook.c m4/word_product.S portable/slices.c m4/sums.c m4/runs.S \
    m4/planes.S
qcmdpc.aarch64 := neon/schoolbook.c neon/slices.c portable/sums.c
qcmdpc.sources := $(addprefix toolbox/,$(qcmdpc.shared) $(qcmdpc.$(or $(NATIVE_CORE),$(CORE)))) \
    ring/karatsuba.c $(if $(filter cortex-m4,$(CORE)),m4/leaf.S.py,opt/leaf.c)

qcmdpc.flags = $(OWN_FLAGS) -I$(qcmdpc.folder) -Icrypto_kem/bike -Icrypto_kem/bike/opt
qcmdpc.program_flags = $(harness_flags) -I$(qcmdpc.folder)

.PHONY: qcmdpc
qcmdpc: $(qcmdpc.images)/libqcmdpc.a $B/libcommon.a

$(qcmdpc.images)/libqcmdpc.a: \
    $(call compile,$(qcmdpc.images)/library,crypto_kem/bike/,$(qcmdpc.sources),qcmdpc.flags)
	$(archive)

$(foreach object,$(call compile,$(qcmdpc.images)/programs,$(qcmdpc.folder)/tests/, \
        kernels.c driver.c secrets.c,qcmdpc.program_flags), \
    $(eval $(call image_rule,$(qcmdpc.images),$(object),$(qcmdpc.images)/libqcmdpc.a)))
