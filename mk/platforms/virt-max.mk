# QEMU's richest AArch64 core, the only one with the SHA-3 instructions, on the machine of virt-a72.

include mk/platforms/virt-a72.mk
CORE := armv8-sha3
RANK := 24
MACHINE := -M virt -cpu max -m 512M
PLATFORM_FLAGS :=
