# Programs that are built only when a goal names them.
#
#   ID/hostile.elf    the hostile-input check of `pqcortex ct`
#   ID/fuzz_NAME      a libFuzzer target, from fuzz_NAME.c in tests/fuzz/ or the family's tests/.
#                     It needs the host, Clang, and -fsanitize=fuzzer-no-link in EXTRA_CFLAGS.

define hostile_rule
$1.compile_hostile = $$($1.compile_program) -fno-lto -DON_HOST=$(if $(call has,native),1,0)
$1/hostile.elf: IMAGE_FLAGS := -Wl,--wrap=PQCLEAN_randombytes
$1/hostile.elf: $$(call compile,$1/hostile,harness/hostile/,cases.c $($1.type).c,$1.compile_hostile) \
    $1/libscheme.a $(call runtime_with,$($1.extension))
	$$(link)
endef
$(foreach id,$(call owners_of,hostile.elf),$(eval $(call hostile_rule,$(id))))

# $(call fuzzer_rule,ID,SOURCE). libFuzzer brings its own main(), so the HAL stays out.
define fuzzer_rule
$1/$(call stems,$2): $$(call compile,$1/fuzz/$(call stems,$2),$(dir $2),$(notdir $2),$1.compile_program) \
    $1/libscheme.a $(call common_with,$($1.extension))
	$$(call announce,LD)
	@$$(call note,link,$$(LINKER) $$(COMPILE_FLAGS),$$^)
	$$(Q)$$(LINKER) $$(COMPILE_FLAGS) -fsanitize=fuzzer $$^ -o $$@
endef
$(foreach id,$(call owners_of,fuzz_%), \
    $(foreach source,$(wildcard tests/fuzz/fuzz_*.c $($(id).folder)/tests/fuzz_*.c), \
        $(eval $(call fuzzer_rule,$(id),$(source)))))
