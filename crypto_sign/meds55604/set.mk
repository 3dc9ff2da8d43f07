FAMILY := meds
IMPLEMENTATIONS := ref opt m4fspeed m4fstack neon neonsha3 avx2 avx512

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 3600
COST.opt := 1400
COST.m4fspeed := 720
COST.m4fstack := 3600
COST.neon := 320
COST.neonsha3 := 270
COST.avx2 := 290
COST.avx512 := 190
