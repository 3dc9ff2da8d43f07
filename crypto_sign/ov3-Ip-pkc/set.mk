FAMILY := ov
IMPLEMENTATIONS := ref opt m4f m4fstack neon neoncrypto neonsha3 avx2 avx512

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 880
COST.opt := 180
COST.m4f := 90
COST.m4fstack := 90
COST.neon := 40
COST.neoncrypto := 40
COST.neonsha3 := 40
COST.avx2 := 40
COST.avx512 := 40
