# What `pqcortex footprint` reads sizes from. None of it can be run.
#
#   ID/only-OPERATION.elf   all that one operation links, from the scheme down to libc
#   ID/api_sizes.o          a symbol for each size in api.h

# The platform's linker script would keep the vector table, and through it a whole program. Without
# the script, the symbols of its memory map are undefined.
only_flags = $(filter-out -T $(LINKER_SCRIPT),$(LINK_FLAGS)) -Wl,--unresolved-symbols=ignore-all

# $(call only_rule,OPERATION,ID)
define only_rule
$2/only-$1.elf: private LINK_FLAGS := $(only_flags) \
    -Wl,--entry=measured_$1,--require-defined=measured_$1
$2/only-$1.elf: $2/kinds/speed/speed.c.o $2/libscheme.a $(call runtime_with,$($2.extension)) \
    mk/footprint.mk
	$$(link)
endef

$(foreach operation,keypair sign verify encaps decaps, \
    $(foreach id,$(call owners_of,only-$(operation).elf),$(eval $(call only_rule,$(operation),$(id)))))

# The speed program's object changes whenever api.h or a flag does.
$B/%/api_sizes.o: mupq/footprint/api_sizes.c $B/%/kinds/speed/speed.c.o
	$(call announce,CC)
	$(Q)$(call run_compiler,$(COMPILER) $($B/$*.compile_program) -fno-lto)
