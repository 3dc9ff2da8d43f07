FAMILY := bike
IMPLEMENTATIONS := ref opt m4f neon avx2 avx512 neoncrypto neonsha3

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 4400
COST.opt := 410
COST.m4f := 190
COST.neon := 46
COST.avx2 := 28
COST.avx512 := 28
COST.neoncrypto := 28
COST.neonsha3 := 28
