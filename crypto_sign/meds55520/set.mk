FAMILY := meds
IMPLEMENTATIONS := ref opt m4fspeed neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 18000
COST.opt := 6000
COST.m4fspeed := 3800
COST.neon := 1600
