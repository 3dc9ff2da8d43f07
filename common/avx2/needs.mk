# The features that these files need: see mk/tuned.mk.

NEEDS := x86_64 avx2 bmi1 bmi2
