FAMILY := ov
IMPLEMENTATIONS := ref opt m4f m4fstack neon neoncrypto neonsha3 avx2 avx512

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 15000
COST.opt := 3000
COST.m4f := 1500
COST.m4fstack := 1500
COST.neon := 750
COST.neoncrypto := 750
COST.neonsha3 := 750
COST.avx2 := 750
COST.avx512 := 750
