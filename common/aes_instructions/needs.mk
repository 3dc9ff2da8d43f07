# The features that these files need: see mk/tuned.mk. Both x86-64 and AArch64 have this one.

NEEDS := aes
