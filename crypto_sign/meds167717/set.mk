FAMILY := meds
IMPLEMENTATIONS := ref opt m4fspeed m4fstack neon neonsha3 avx2 avx512

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 7000
COST.opt := 2800
COST.m4fspeed := 1400
COST.m4fstack := 7000
COST.neon := 630
COST.neonsha3 := 540
COST.avx2 := 570
COST.avx512 := 380
