# What every image links: the HAL, the common code and the harness's helpers.

# $(call choose_common,EXTENSION) sets these:
#
#   extension.NAME.common      the sources of the common code
#   extension.NAME.includes    the folders that tuned files came from, whose headers schemes may include
#   extension.NAME.own_flags   the flags for that code
#
# All of it stays out of link-time optimisation: libc calls into the HAL after that is over, and
# hashing's share is known only while hash calls remain calls.
define choose_common
extension.$1.common := $$(call choose_sources,$$(call sources_in,common),common/*,$1)
extension.$1.includes := $$(filter-out common,$$(sort $$(patsubst %/,%,$$(dir $$(extension.$1.common)))))
extension.$1.own_flags = $$(strip $$(COMPILE_FLAGS) $(extension.$1.flags) -fno-lto $$(WERROR) \
    -Icommon $$(addprefix -I,$$(extension.$1.includes)) -Ihal)
endef
$(foreach name,$(OWN_EXTENSIONS),$(eval $(call choose_common,$(name))))
OWN_FLAGS = $(extension.none.own_flags)

hal_flags = $(OWN_FLAGS) -DHAL_FOR_SUITE $(HAL_FLAGS) $(BANK_FLAGS)
hal_sources := $(patsubst hal/%,%,$(call sources_in,hal $(addprefix hal/,$(HAL_FOLDERS))))
hal_objects := $(call compile,$B/hal,hal/,$(hal_sources) $(HAL_FILES),hal_flags)

# This generator reads a circuit.
$B/common/m4/aes_sliced.S: common/aes_sbox.inc

for_harness = -DHAL_FOR_SUITE -Iharness -DMUPQ_ITERATIONS=$(MUPQ_ITERATIONS) -DON_BOARD=$(BOARD)
harness_flags = $(OWN_FLAGS) $(for_harness)$(if $(TIMED), -DTAKES_TURNS)
$B/libharness.a: $(call compile,$B/harness,harness/, \
    $(notdir $(call sources_in,harness))$(if $(TIMED), timing/turn.c timing/kernel.c),harness_flags)
	$(archive)

# The hashing image alone sends the public hash calls through harness/hashing/timer.c.
HASH_HEADERS := $(wildcard $(patsubst %,common/%.h,fips202 sp800-185 sha2 aes aes-publicinputs))
declared_name := s/^void \([a-z0-9_]*\)(.*/\1/p
hash_functions := $(shell sed -n '$(declared_name)' $(HASH_HEADERS))
timer_flags = $(harness_flags) -DHASH_FUNCTIONS='$(patsubst %,TIMED(%),$(hash_functions))'
hashing.objects := $(call compile,$B/harness/hashing,harness/hashing/,timer.c,timer_flags)
$B/%/hashing.elf: IMAGE_FLAGS := $(addprefix -Wl$(comma)--wrap=,$(hash_functions))

# hal/heap.c watches the wrapped calls.
LINK_FLAGS = $(COMPILE_FLAGS) $(CORE_LINK_FLAGS) $(PLATFORM_LINK_FLAGS) -Wl,--gc-sections \
    $(addprefix -T ,$(LINKER_SCRIPT)) \
    $(addprefix -Wl$(comma)--wrap=,malloc calloc realloc memalign aligned_alloc free) \
    $(patsubst %,-Wl$(comma)--wrap=_%_r,malloc calloc realloc memalign free)
LINKER_SCRIPT := $(if $(LINKER_TEMPLATE),$B/image.ld)

memory_map := BOARD SHARED_RAM $(foreach area,CODE JOB STACK DATA,$(area)_ORIGIN $(area)_BYTES)
memory_flags := $(foreach name,$(memory_map),-D$(name)=$($(name)))
link_settings = $(LINK_FLAGS) $(memory_flags)
$(eval $(call settings_rule,$B/settings,link_settings))

$B/image.ld: $(LINKER_TEMPLATE) $B/settings
	$(call announce,GEN)
	$(Q)$(call run_compiler,$(LINKER) $(memory_flags),-E -P -undef -x c)

# $(call common_with,EXTENSION) and $(call runtime_with,EXTENSION)
common_with = $(extension.$1.folder)/libcommon.a
runtime_with = $(hal_objects) $B/libharness.a $(call common_with,$1) $(HAL_LIBRARIES) \
    $(LINKER_SCRIPT) $B/settings
RUNTIME := $(call runtime_with,none)

$B/%.bin: $B/%.elf
	$(call convert,binary)
$B/%.hex: $B/%.elf
	$(call convert,ihex)

FIRMWARE_DIR ?= tests/firmware

# $(call program_rules,EXTENSION,OBJECT_FOLDER,SOURCE_FOLDER,IMAGE_FOLDER): an image for each source.
define program_rules
$(patsubst $3/%.c,$4/%.elf,$(wildcard $3/*.c)): $4/%.elf: $2/%.c.o $(call runtime_with,$1)
	$$(link)
$2.objects := $$(call compile,$2,$3/,$(notdir $(wildcard $3/*.c)),extension.$1.harness_flags)
endef

# $(call common_rules,EXTENSION,FOLDER): FOLDER/libcommon.a and the programs that need no scheme.
# harness/common/NAME.c gives FOLDER/NAME.elf, and tests/firmware/NAME.c FOLDER/tests/NAME.elf.
define common_rules
extension.$1.harness_flags = $$(extension.$1.own_flags) $$(for_harness)
$2/libcommon.a: $$(call compile,$2/common,common/,$(extension.$1.common:common/%=%),extension.$1.own_flags)
	$$(archive)
$(call program_rules,$1,$2/harness/common,harness/common,$2)
$(call program_rules,$1,$2/tests,$(FIRMWARE_DIR),$2/tests)
endef
$(foreach name,$(OWN_EXTENSIONS),$(eval $(call common_rules,$(name),$(extension.$(name).folder))))
