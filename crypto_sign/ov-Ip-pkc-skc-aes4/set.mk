FAMILY := ov
IMPLEMENTATIONS := ref opt m4f m4fstack neon neoncrypto neonsha3 avx2 avx512

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 1120
COST.opt := 140
COST.m4f := 70
COST.m4fstack := 70
COST.neon := 35
COST.neoncrypto := 35
COST.neonsha3 := 35
COST.avx2 := 35
COST.avx512 := 35
