# ID/acvp.elf, the program that runs NIST's ACVP tests. It is built only when a goal names it, since
# it suits only ML-KEM, ML-DSA and SLH-DSA.

# $(call context_flag,ID): no macro tells whether a dropped-in api.h declares the calls that take a
# context, so the compiler is asked.
context_flag = $(if $(filter crypto_sign,$($1.type)),$(shell $(COMPILER) $($1.compile_program) -w \
    -fsyntax-only harness/acvp/context_probe.c 2>/dev/null && echo -DDECLARES_CONTEXT_CALLS))

define acvp_rule
$1.compile_acvp := $$($1.compile_program) $$(call context_flag,$1)
$1.acvp_objects := $$(call compile,$1/acvp,harness/acvp/,main.c $($1.type).c,$1.compile_acvp)
$1/acvp.elf: $$($1.acvp_objects) $1/libscheme.a $(call runtime_with,$($1.extension))
	$$(link)
$1/acvp-preserving.elf: $$($1.acvp_objects) $(preserving.objects) $1/libscheme.a \
    $(call runtime_with,$($1.extension))
	$$(link)
endef
$(foreach id,$(call owners_of,acvp.elf acvp-preserving.elf),$(eval $(call acvp_rule,$(id))))
