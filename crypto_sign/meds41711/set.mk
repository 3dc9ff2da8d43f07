FAMILY := meds
IMPLEMENTATIONS := ref opt m4fspeed m4fstack neon neonsha3 avx2 avx512

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 14000
COST.opt := 5400
COST.m4fspeed := 2700
COST.m4fstack := 14000
COST.neon := 1200
COST.neonsha3 := 1000
COST.avx2 := 1100
COST.avx512 := 720
