FAMILY := meds
IMPLEMENTATIONS := ref opt m4fspeed m4fstack neon neonsha3 avx2 avx512

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 6500
COST.opt := 2600
COST.m4fspeed := 1300
COST.m4fstack := 6500
COST.neon := 580
COST.neonsha3 := 490
COST.avx2 := 520
COST.avx512 := 350
