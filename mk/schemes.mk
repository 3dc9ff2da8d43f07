# Rules for each implementation: ID/libscheme.a, and ID/KIND.elf for each harness/TYPE/KIND.c.

KINDS := $(sort $(basename $(notdir $(wildcard $(TYPES:%=harness/%/*.c)))))

# $(call images,ID,KINDS)
images = $(foreach format,$(IMAGE_FORMATS),$(patsubst %,$1/%.$(format),$2))

# $(call image_rule,ID,OBJECT)
define image_rule
$1/$(notdir $(2:.c.o=.elf)): $2 $($(notdir $(2:.c.o=)).objects) $1/libscheme.a $(RUNTIME)
	$$(link)
endef

define implementation_rules
$1.compile = $$(COMPILE_FLAGS) -Icommon $(addprefix -I,$($1.includes) $(COMMON_FOLDER)) -Ihal \
    $$($1.flags)
$1.compile_program = $$($1.compile) -Iharness

$1/libscheme.a: $$(call compile,$1/scheme,$($1.folder)/,$($1.sources),$1.compile)
	$$(if $$^,,$$(error $($1.folder)/family.mk gives no sources for $($1.scheme)/$($1.impl)))
	$$(archive)

$1.mains := \
    $$(call compile,$1/harness,harness/$($1.type)/,$(KINDS:=.c),$1.compile_program) \
    $$(call compile,$1/programs,$($1.folder)/,$($1.programs),$1.compile_program)
$$(foreach object,$$($1.mains),$$(eval $$(call image_rule,$1,$$(object))))
endef

$(foreach id,$(BUILDABLE),$(eval $(call implementation_rules,$(id))))

# Without this, an image left from an implementation that is gone would pass for up to date.
$B/%.elf: FORCE
	$(error nothing builds $@: no such program or implementation for $(PLATFORM))
