# The features that these files need: see mk/tuned.mk.

NEEDS := aarch64 neon sha2
