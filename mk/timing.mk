# ID/timing.elf takes an implementation's turns on a platform that is TIMED. It is built only when a
# goal names it. harness/timing/turn.h explains a turn.

define timing_rule
$1/timing.elf: $$(call compile,$1/timing,harness/timing/,$($1.type).c,$1.compile_program) \
    $1/libscheme.a $(call runtime_with,$($1.extension))
	$$(link)
endef
$(foreach id,$(if $(TIMED),$(call owners_of,timing.elf)),$(eval $(call timing_rule,$(id))))
