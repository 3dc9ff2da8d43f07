FAMILY := meds
IMPLEMENTATIONS := ref opt m4fspeed neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 60000
COST.opt := 20000
COST.m4fspeed := 12000
COST.neon := 5000
