FAMILY := meds
IMPLEMENTATIONS := ref opt m4fspeed m4fstack neon neonsha3 avx2 avx512

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 1100
COST.opt := 440
COST.m4fspeed := 220
COST.m4fstack := 1100
COST.neon := 99
COST.neonsha3 := 84
COST.avx2 := 89
COST.avx512 := 59
