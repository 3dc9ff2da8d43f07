FAMILY := ov
IMPLEMENTATIONS := ref opt m4f m4fstack neon neoncrypto neonsha3 avx2 avx512

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 19200
COST.opt := 2400
COST.m4f := 1200
COST.m4fstack := 1200
COST.neon := 600
COST.neoncrypto := 600
COST.neonsha3 := 600
COST.avx2 := 600
COST.avx512 := 600
