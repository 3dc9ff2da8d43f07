CROSS_PREFIX ?= arm-none-eabi-
COMPILER := $(CROSS_PREFIX)gcc
ARCHIVER := $(CROSS_PREFIX)gcc-ar
COMMON_FOLDER := common/m4

CORE_FLAGS := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 -DPQM4 -DMUPQ
CORE_LINK_FLAGS := -nostartfiles
LINKER_TEMPLATE := ldscripts/baremetal.ld.in
