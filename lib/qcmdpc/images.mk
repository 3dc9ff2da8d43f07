# The QC-MDPC toolbox, a library beside the schemes. It has one form for the core as it is, in
# B/lib/qcmdpc/, and one for each extension that it has kernels for, in B/EXTENSION/lib/qcmdpc/:
#
#   libqcmdpc.a   all that qcmdpc.h needs except the form's libcommon.a
#   NAME.elf      a program for each tests/NAME.c
#   dfr-worker    on the host, the worker process of `pqcortex dfr`
#
# `make qcmdpc` builds both archives of the first form, and `make qcmdpc-EXTENSION` another's.

qcmdpc_shared := generators.c apply.c hash.c multiply.c count.c decode.c

# $(call qcmdpc_form,GOAL,EXTENSION,IMAGE_FOLDER,IMPLEMENTATION)
define qcmdpc_form
LIBRARIES += $1
$1.name := qcmdpc
$1.implementation := $4
$1.family := bike
$1.folder := lib/qcmdpc
$1.images := $3
$3.extension := $2

# mk/tuned.mk chooses between the portable kernels and their tuned forms.
$1.sources := $(qcmdpc_shared) \
    $(patsubst lib/qcmdpc/%,%, \
        $(call choose_sources,$(call sources_in,lib/qcmdpc/portable),lib/qcmdpc/*,$2)) \
    $(call choose_sources,$(call sources_in,common/gf2x),common/gf2x/*,$2) \
    $(if $(call has_with,pclmulqdq,$2),common/gf2x/clmul/clmul.c)
$1.flags = $$(extension.$2.own_flags) -Ilib/qcmdpc
$1.program_flags = $$(extension.$2.harness_flags) -Ilib/qcmdpc

.PHONY: $1
$1: $3/libqcmdpc.a $(call common_with,$2)

$3/libqcmdpc.a: $$(call compile,$3/library,lib/qcmdpc/,$$($1.sources),$1.flags)
	$$(archive)

$$(foreach object,$$(call compile,$3/programs,lib/qcmdpc/tests/, \
        kernels.c driver.c secrets.c wiping.c,$1.program_flags), \
    $$(eval $$(call image_rule,$3,$$(object),$3/libqcmdpc.a)))

# The worker is an ordinary program, so it is linked without the HAL and its wrapped calls.
$3/dfr-worker: private LINK_FLAGS = $$(COMPILE_FLAGS)
$3/dfr-worker: $$(call compile,$3/dfr,mupq/dfr/,worker.c,$1.flags) $3/libqcmdpc.a \
    $(call common_with,$2)
	$$(link)
endef

$(eval $(call qcmdpc_form,qcmdpc,none,$B/lib/qcmdpc,toolbox))
$(foreach name,$(filter avx2 avx512,$(OWN_EXTENSIONS)), \
    $(eval $(call qcmdpc_form,qcmdpc-$(name),$(name),$(extension.$(name).folder)/lib/qcmdpc,$(name))))

# Programs may also link the first form by this second path.
qcmdpc: $B/crypto_kem/bike/toolbox/libqcmdpc.a
$B/crypto_kem/bike/toolbox/libqcmdpc.a: $(qcmdpc.images)/libqcmdpc.a
	$(call announce,COPY)
	@mkdir -p $(@D)
	$(Q)$(call note,other,cp,$<) && cp $< $@.$$$$ && mv $@.$$$$ $@
