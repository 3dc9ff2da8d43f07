# A Cortex-M4 in QEMU, with the RAM of a NUCLEO-L4R5ZI.

CORE := cortex-m4
PLATFORM_FLAGS := -DMPS2_AN386
HAL_FOLDERS := baremetal cortex-m4 mps2-an386

CODE_ORIGIN := 0x00000000
CODE_BYTES := 0x00200000
JOB_ORIGIN := 0x00200000
JOB_BYTES := 0x00200000

include mk/l4r5-banks.mk

ifeq ($(RAM),large)
BANK := large
STACK_ORIGIN := 0x21000000
STACK_BYTES := 0x00800000
DATA_ORIGIN := 0x21800000
DATA_BYTES := 0x00800000
SHARED_RAM := 0
else
BANK := $(or $(STACK_BANK),sram3)
$(if $($(BANK).range),,$(error unknown STACK_BANK "$(BANK)"; choose from: sram1 sram2 sram3))
BANK_FLAGS := -DSTACK_BANK_ORIGIN=$(firstword $($(BANK).range))

# Static data and heap grow up from the first byte of RAM, the stack down from the end of its bank.
# The machine mirrors this RAM 4 MiB higher, and data is addressed there. So no address below the
# stack need be writable, and a frame of any size that overflows it faults.
STACK_ORIGIN := 0x20000000
STACK_BYTES := $(shell printf 0x%08X $$(($(lastword $($(BANK).range)) - $(STACK_ORIGIN))))
DATA_ORIGIN := 0x20400000
DATA_BYTES := $(STACK_BYTES)
SHARED_RAM := 1
endif
