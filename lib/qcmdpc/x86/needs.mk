# The features that these files need: see mk/tuned.mk. They serve both avx2 and avx512.

NEEDS := x86_64 avx2
NEEDS.schoolbook := pclmulqdq
NEEDS.bike_leaf := pclmulqdq
