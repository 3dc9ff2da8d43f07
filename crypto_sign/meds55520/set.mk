FAMILY := meds
IMPLEMENTATIONS := ref opt m4fspeed m4fstack neon neonbatch neonsha3 avx2 avx512

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 19000
COST.opt := 7600
COST.m4fspeed := 3800
COST.m4fstack := 19000
COST.neon := 1700
COST.neonbatch := 1600
COST.neonsha3 := 1400
COST.avx2 := 1500
COST.avx512 := 1000
