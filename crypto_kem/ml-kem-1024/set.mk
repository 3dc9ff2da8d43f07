FAMILY := ml-kem
IMPLEMENTATIONS := ref opt m4fspeed m4fstack neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 12
COST.opt := 4
COST.m4fspeed := 3
COST.m4fstack := 3
COST.neon := 3
