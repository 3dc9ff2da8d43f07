# "make -s ID/ingredients" builds an implementation and the common code, and tells `pqcortex export`
# what from, as tab-separated lines:
#
#   flags   own|common|platform  FLAGS
#   source  own|common           SOURCE  OBJECT

# $(call source_lines,OWNER,OBJECT_FOLDER,SOURCE_FOLDER,SOURCES)
source_lines = $(foreach source,$4, \
    $(info source$(tab)$1$(tab)$(call source_path,$3/,$(source))$(tab)$(call objects,$2,$(source))))

# $(call ingredients_rule,ID,EXTENSION)
define ingredients_rule
$1/ingredients: $1/libscheme.a $(call common_with,$2) FORCE
	$$(info flags$$(tab)own$$(tab)$$($1.compile))
	$$(info flags$$(tab)common$$(tab)$$(extension.$2.own_flags))
	$$(info flags$$(tab)platform$$(tab)$$(COMPILE_FLAGS) $(extension.$2.flags))
	$$(call source_lines,own,$1/scheme,$($1.folder),$$($1.sources))
	$$(call source_lines,common,$(extension.$2.folder)/common,common,$(extension.$2.common:common/%=%))
	@:
endef
$(foreach id,$(call owners_of,ingredients),$(eval $(call ingredients_rule,$(id),$($(id).extension))))
