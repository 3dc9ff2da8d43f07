# The QC-MDPC toolbox, a library beside the schemes. These rules build, in B/lib/qcmdpc/:
#
#   libqcmdpc.a   all that qcmdpc.h needs except libcommon.a; `make qcmdpc` builds both
#   NAME.elf      a program for each tests/NAME.c

LIBRARIES += qcmdpc
qcmdpc.implementation := toolbox
qcmdpc.family := bike
qcmdpc.folder := lib/qcmdpc
qcmdpc.images := $B/$(qcmdpc.folder)

$(qcmdpc.images).extension := none

qcmdpc.shared := generators.c apply.c hash.c multiply.c count.c decode.c
# mk/tuned.mk chooses between the portable kernels and their tuned forms.
qcmdpc.kernels := $(call choose_sources,$(call sources_in,$(qcmdpc.folder)/portable), \
    $(qcmdpc.folder)/*)
qcmdpc.sources := $(qcmdpc.shared) $(qcmdpc.kernels:$(qcmdpc.folder)/%=%) \
    $(call choose_sources,$(call sources_in,common/gf2x),common/gf2x/*)

qcmdpc.flags = $(OWN_FLAGS) -I$(qcmdpc.folder)
qcmdpc.program_flags = $(harness_flags) -I$(qcmdpc.folder)

# Programs may also link the library by this second path.
qcmdpc.copy := $B/crypto_kem/bike/toolbox/libqcmdpc.a

.PHONY: qcmdpc
qcmdpc: $(qcmdpc.images)/libqcmdpc.a $(qcmdpc.copy) $B/libcommon.a

$(qcmdpc.images)/libqcmdpc.a: \
    $(call compile,$(qcmdpc.images)/library,$(qcmdpc.folder)/,$(qcmdpc.sources),qcmdpc.flags)
	$(archive)

$(qcmdpc.copy): $(qcmdpc.images)/libqcmdpc.a
	$(call announce,COPY)
	@mkdir -p $(@D)
	$(Q)$(call note,other,cp,$<) && cp $< $@.$$$$ && mv $@.$$$$ $@

$(foreach object,$(call compile,$(qcmdpc.images)/programs,$(qcmdpc.folder)/tests/, \
        kernels.c driver.c secrets.c,qcmdpc.program_flags), \
    $(eval $(call image_rule,$(qcmdpc.images),$(object),$(qcmdpc.images)/libqcmdpc.a)))
