FAMILY := ov
IMPLEMENTATIONS := ref opt m4f m4fstack neon neoncrypto neonsha3 avx2 avx512

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 1600
COST.opt := 200
COST.m4f := 100
COST.m4fstack := 100
COST.neon := 50
COST.neoncrypto := 50
COST.neonsha3 := 50
COST.avx2 := 50
COST.avx512 := 50
