FAMILY := meds
IMPLEMENTATIONS := ref opt m4fspeed m4fstack neon neonbatch neonsha3 avx2 avx512

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 60000
COST.opt := 24000
COST.m4fspeed := 12000
COST.m4fstack := 60000
COST.neon := 5400
COST.neonbatch := 5100
COST.neonsha3 := 4600
COST.avx2 := 4900
COST.avx512 := 3200
