FAMILY := meds
IMPLEMENTATIONS := ref opt m4fspeed m4fstack neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 14000
COST.opt := 5400
COST.m4fspeed := 2700
COST.m4fstack := 14000
COST.neon := 1200
