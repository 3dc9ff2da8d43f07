FAMILY := ov
IMPLEMENTATIONS := ref opt m4f m4fstack neon neoncrypto neonsha3 avx2 avx512

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 8000
COST.opt := 1000
COST.m4f := 500
COST.m4fstack := 500
COST.neon := 250
COST.neoncrypto := 250
COST.neonsha3 := 250
COST.avx2 := 250
COST.avx512 := 250
