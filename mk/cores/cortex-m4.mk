CROSS_PREFIX ?= arm-none-eabi-
COMMON_FOLDER := common/m4

CORE_FLAGS := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 -DPQM4 -DMUPQ
CORE_LINK_FLAGS := -nostartfiles
LINKER_TEMPLATE := ldscripts/baremetal.ld.in

# newlib is built with enumerations as small as their values allow.
CLANG_FLAGS := --target=arm-none-eabi -fshort-enums
LIBC_FLAGS :=
include mk/compilers.mk
