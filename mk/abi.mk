# The images behind the convention and wiping checks of `pqcortex ct`. They link the shipped objects.
#
#   ID/wiping.elf                   prints the dead stack
#   ID/shimmed-routines.txt         the routines whose calls go through a shim in these two:
#   ID/shimmed-round_trip.elf       the public functions and the common code
#   ID/shimmed-kernel_test.elf      the family's test of its kernels

# $(call abi_rules,ID)
define abi_rules
$1.compile_abi = $$($1.compile_program) -iquote harness/ct/abi/$($1.type) -fno-lto
$1.abi_objects := $$(call compile,$1/abi,harness/ct/abi/, \
    wiping.c round_trip.c common_calls.c report.c,$1.compile_abi)

$1/wiping.elf: private IMAGE_FLAGS = $$(OWN_GENERATOR_FLAGS)
$1/wiping.elf: $1/abi/wiping.c.o $1/libscheme.a $(call runtime_with,$($1.extension))
	$$(link)

# A dropped-in scheme's inner routines may leave the saving of registers to their callers.
$1/shimmed-routines.txt: mk/list-routines.sh $1/abi/round_trip.c.o $1/libscheme.a \
    $(call common_with,$($1.extension))
	$$(call announce,GEN)
	@$$(call note,other,$(CROSS_PREFIX)readelf,$$^)
	$$(Q)sh $$< $(CROSS_PREFIX)readelf $$(filter %.o %.a,$$^) $(if $($1.plain),,$1/libscheme.a) \
	    > $$@.$$$$$$$$ && mv $$@.$$$$$$$$ $$@

$1/abi/shims.o: harness/ct/abi/shims.S $1/shimmed-routines.txt
	$$(call announce,CC)
	$$(Q)$$(call run_compiler,$$(COMPILER) $$(COMPILE_FLAGS),-DROUTINES=$$$$(paste -sd$$(comma) $$(word 2,$$^)) -c)
	@echo $$(word 2,$$^) >> $$@.made

$1/shimmed-%.elf: private IMAGE_FLAGS = -Wl,--wrap=main \
    $$$$(sed 's/^/-Wl,--wrap=/' $1/shimmed-routines.txt)
$1/shimmed-round_trip.elf: $1/abi/round_trip.c.o $1/abi/common_calls.c.o
$1/shimmed-kernel_test.elf: $(call objects,$1/programs,$(filter %kernel_test.c,$($1.programs)))
$1/shimmed-round_trip.elf $1/shimmed-kernel_test.elf: $1/abi/shims.o $1/abi/report.c.o \
    $1/libscheme.a $(call runtime_with,$($1.extension))
	$$(link)
endef

$(foreach id,$(BUILDABLE),$(if $(filter $(id)/wiping.elf $(id)/shimmed-%,$(MAKECMDGOALS)), \
    $(eval $(call abi_rules,$(id)))))
