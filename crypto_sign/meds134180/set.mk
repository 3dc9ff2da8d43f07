FAMILY := meds
IMPLEMENTATIONS := ref opt m4fspeed m4fstack neon neonsha3 avx2 avx512

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 12000
COST.opt := 4800
COST.m4fspeed := 2400
COST.m4fstack := 12000
COST.neon := 1100
COST.neonsha3 := 940
COST.avx2 := 990
COST.avx512 := 660
