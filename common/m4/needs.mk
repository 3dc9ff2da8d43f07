# The features that these files need: see mk/tuned.mk. The FPU's registers hold spilled values.

NEEDS := thumb2 fpu
NEEDS.aes_sliced := dsp

# These four share one layout of the state, so they are taken together or not at all.
NEEDS.keccak_first_row := dsp
NEEDS.keccakf1600 := dsp
NEEDS.keccakf1600_bytes := dsp
NEEDS.keccakf1600_lanes := dsp
