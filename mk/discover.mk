# Finds the implementations. Each is known by its image folder, ID, and has these variables:
#
#   ID.root, ID.type, ID.scheme, ID.impl   its path, in parts
#   ID.cores                               the cores that can run it
#   ID.folder                              where ID.sources and ID.programs are
#   ID.includes, ID.flags                  for its own files and for the harness

TYPES := crypto_sign
ALL_CORES := cortex-m4 aarch64 host
FOUND :=

$(foreach root,$(value SCHEME_DIRS), \
    $(call require_plain_path,the scheme folder,$(root)) \
    $(call require_plain_path,the scheme folder,$(abspath $(root))) \
    $(if $(wildcard $(root)/crypto_sign/. $(root)/crypto_kem/.),, \
        $(error SCHEME_DIRS: "$(root)" holds neither crypto_sign/ nor crypto_kem/)))
ROOTS := . $(filter-out $(CURDIR),$(sort $(abspath $(SCHEME_DIRS))))

# The templates below read the loop variables root, type, scheme and impl.
type_folder = $(patsubst ./%,%,$(root)/$(type))
scheme_folder = $(type_folder)/$(scheme)
image_folder = $B$(if $(filter-out .,$(root)),/outside$(root))/$(type)/$(scheme)/$(impl)

define identity
FOUND += $1
$1.root := $(root)
$1.type := $(type)
$1.scheme := $(scheme)
$1.impl := $(impl)
endef

# An implementation that a set.mk takes from its FAMILY. $2 is the family's folder.
define family_member
$(identity)
$1.cores := $(or $($(FAMILY).$(impl).cores),$(ALL_CORES))
$1.folder := $2
$1.sources := $(foreach source,$($(FAMILY).$(impl).sources), \
    $(source)$(if $(wildcard $2/$(source).py),.py))
$1.programs := $($(FAMILY).$(impl).programs)
$1.includes := $(scheme_folder) $2 $(addprefix $2/,$($(FAMILY).$(impl).includes))
$1.flags := -Werror -DPQC_IMPLEMENTATION=$(impl) $$($(FAMILY).$(impl).flags)
endef

# A plain pqm4 folder, $2. Its name tells its core; failing that, assembly means the Cortex-M4.
define plain_folder
$(identity)
$1.cores := $(strip $(if $(filter neon%,$(impl)),aarch64, \
    $(if $(filter m4%,$(impl))$(filter-out %.c,$(call sources_in,$2)),cortex-m4,$(ALL_CORES))))
$1.folder := $2
$1.sources := $(notdir $(call sources_in,$2))
$1.includes := $2
$1.flags := -DMUPQ_NAMESPACE=
endef

# As in pqm4, which leaves these to other machines.
foreign_names := avx avx2 sse vec aesni aarch64

family_file = $(or \
    $(firstword $(wildcard $(addsuffix /$(FAMILY)/family.mk,$(type_folder) $(type)))), \
    $(error $(scheme_folder)/set.mk names the family "$(FAMILY)", which has no family.mk))

# $(call add_scheme,SUBFOLDERS)
add_scheme = \
    $(eval FAMILY :=) $(eval IMPLEMENTATIONS :=) \
    $(if $(wildcard $(scheme_folder)/set.mk), \
        $(eval include $(scheme_folder)/set.mk) \
        $(if $(FAMILY)$(IMPLEMENTATIONS),$(eval include $(family_file)))) \
    $(foreach impl,$(IMPLEMENTATIONS), \
        $(eval $(call family_member,$(image_folder),$(family_file:/family.mk=)))) \
    $(foreach impl,$(filter-out $(IMPLEMENTATIONS) $(foreign_names),$1), \
        $(if $(call sources_in,$(scheme_folder)/$(impl)), \
            $(eval $(call plain_folder,$(image_folder),$(scheme_folder)/$(impl)))))

# $(call add_schemes,LISTING)
add_schemes = $(foreach scheme,$(sort $(foreach path,$1,$(firstword $(subst /, ,$(path))))), \
    $(if $(wildcard $(scheme_folder)/family.mk),, \
        $(call add_scheme,$(notdir $(filter $(scheme)/%,$1)))))

$(foreach root,$(ROOTS),$(foreach type,$(TYPES), \
    $(call add_schemes,$(shell sh mk/list-folders.sh $(type_folder)))))

$(foreach id,$(FOUND),$(if $(filter $(NATIVE_CORE),$($(id).cores)), \
    $(eval $(id).cores := $(filter-out host,$($(id).cores)) host)))

# $(call path_of,ID): TYPE/SCHEME/IMPL
path_of = $($1.type)/$($1.scheme)/$($1.impl)

ifneq ($(IMPLEMENTATION_PATH),)
FOUND := $(foreach id,$(FOUND),$(if $(or \
    $(call same,$(IMPLEMENTATION_PATH:%/=%),$(call path_of,$(id))), \
    $(call same,$(abspath $(IMPLEMENTATION_PATH)), \
        $(abspath $($(id).root)/$(call path_of,$(id))))),$(id)))
$(if $(strip $(FOUND)),,$(error IMPLEMENTATION_PATH "$(IMPLEMENTATION_PATH)" is no implementation))
endif

BUILDABLE := $(foreach id,$(FOUND),$(if $(filter $(CORE),$($(id).cores)),$(id)))
