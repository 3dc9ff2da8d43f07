FAMILY := meds
IMPLEMENTATIONS := ref opt m4fspeed m4fstack neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 12000
COST.opt := 4800
COST.m4fspeed := 2400
COST.m4fstack := 12000
COST.neon := 1100
