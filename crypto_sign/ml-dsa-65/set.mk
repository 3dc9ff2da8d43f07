FAMILY := ml-dsa
IMPLEMENTATIONS := ref opt m4fspeed m4fstack

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 50
COST.opt := 20
COST.m4fspeed := 10
COST.m4fstack := 25
