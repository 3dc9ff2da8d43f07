FAMILY := ov
IMPLEMENTATIONS := ref opt m4f m4fstack neon neoncrypto neonsha3 avx2 avx512

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 4000
COST.opt := 800
COST.m4f := 400
COST.m4fstack := 400
COST.neon := 200
COST.neoncrypto := 200
COST.neonsha3 := 200
COST.avx2 := 200
COST.avx512 := 200
