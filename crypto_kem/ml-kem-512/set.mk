FAMILY := ml-kem
IMPLEMENTATIONS := ref opt m4fspeed m4fstack neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 5
COST.opt := 2
COST.m4fspeed := 1
COST.m4fstack := 1
COST.neon := 1
