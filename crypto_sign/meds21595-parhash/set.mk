FAMILY := meds
IMPLEMENTATIONS := ref opt m4fspeed m4fstack neon neonbatch neonsha3 avx2 avx512

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 4800
COST.opt := 1900
COST.m4fspeed := 950
COST.m4fstack := 4800
COST.neon := 430
COST.neonbatch := 410
COST.neonsha3 := 370
COST.avx2 := 390
COST.avx512 := 260
