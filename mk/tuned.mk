# Chooses, file by file, between portable sources and their tuned forms.
#
# A folder of tuned sources has a needs.mk. There, NEEDS lists the features that all of its files
# need, and NEEDS.STEM those that one file needs besides. A file's stem is its name up to the first
# dot. Of the files with one stem that the core can run, the one that needs most features is built.

stem_of = $(firstword $(subst ., ,$(notdir $1)))

# $(call read_needs,FOLDER): sets FILE.needs for each source there.
read_needs = $(eval NEEDS :=) \
    $(foreach file,$(call sources_in,$1),$(eval NEEDS.$(call stem_of,$(file)) :=)) \
    $(eval include $1/needs.mk) \
    $(foreach file,$(call sources_in,$1), \
        $(eval $(file).needs := $(sort $(NEEDS) $(NEEDS.$(call stem_of,$(file))))))

# $(call runnable_in,FOLDERS,EXTENSION): the tuned sources there that the core can run with that.
runnable_in = $(foreach folder,$(patsubst %/needs.mk,%,$(sort $(wildcard $(1:%=%/needs.mk)))), \
    $(call read_needs,$(folder)) \
    $(foreach file,$(call sources_in,$(folder)),$(if $(call has_with,$($(file).needs),$2),$(file))))

# $(call with_stem_of,FILE,FILES) and $(call needs_more,FILE,OTHER)
with_stem_of = $(foreach other,$2,$(if $(filter $(call stem_of,$1),$(call stem_of,$(other))),$(other)))
needs_more = $(word $(words one_more $($2.needs)),$($1.needs))

# $(call most_specific,FILES): the first of those that need most features.
most_specific = $(firstword $(foreach file,$1, \
    $(if $(strip $(foreach rival,$1,$(call needs_more,$(rival),$(file)))),,$(file))))

# $(call choose_sources,PORTABLE_FILES,TUNED_FOLDERS[,EXTENSION])
choose_sources = $(call best_of,$1 $(call runnable_in,$2,$3))
best_of = $(strip $(foreach source,$1, \
    $(filter $(source),$(call most_specific,$(call with_stem_of,$(source),$1)))))
