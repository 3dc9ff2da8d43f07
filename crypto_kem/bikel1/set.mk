FAMILY := bike
IMPLEMENTATIONS := ref opt m4f neon avx2 avx512 neoncrypto neonsha3

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 400
COST.opt := 60
COST.m4f := 30
COST.neon := 7
COST.avx2 := 4
COST.avx512 := 4
COST.neoncrypto := 4
COST.neonsha3 := 4
