# A bare-metal Cortex-A76 in QEMU, on the machine of virt-a72.

include mk/platforms/virt-a72.mk
CORE := cortex-a76
RANK := 22
MACHINE := -M virt -cpu cortex-a76 -m 512M
PLATFORM_FLAGS :=
