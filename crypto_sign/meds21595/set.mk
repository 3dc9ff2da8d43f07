FAMILY := meds
IMPLEMENTATIONS := ref opt m4fspeed neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 4500
COST.opt := 1500
COST.m4fspeed := 950
COST.neon := 410
