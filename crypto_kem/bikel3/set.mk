FAMILY := bike
IMPLEMENTATIONS := ref opt m4f neon avx2 avx512 neoncrypto neonsha3

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 1600
COST.opt := 180
COST.m4f := 85
COST.neon := 20
COST.avx2 := 12
COST.avx512 := 12
COST.neoncrypto := 12
COST.neonsha3 := 12
