# The Linux machine that runs make. An image is a program whose one argument names its job file.

CORE := host
RANK := 30
RUNNER := host
HAL_FOLDERS := host
TIMED := yes

STACK_BYTES := 0x01000000
JOB_ORIGIN := 0
JOB_BYTES := 0x01000000

PLATFORM_FLAGS :=
HAL_FLAGS := -DHOST_STACK_BYTES=$(STACK_BYTES) -DHOST_JOB_BYTES=$(JOB_BYTES)
