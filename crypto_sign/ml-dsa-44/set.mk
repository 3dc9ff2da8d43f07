FAMILY := ml-dsa
IMPLEMENTATIONS := ref opt m4fspeed m4fstack

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 30
COST.opt := 12
COST.m4fspeed := 6
COST.m4fstack := 12
