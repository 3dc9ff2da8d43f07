FAMILY := ml-kem
IMPLEMENTATIONS := ref opt m4fspeed m4fstack neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 8
COST.opt := 3
COST.m4fspeed := 2
COST.m4fstack := 2
COST.neon := 2
