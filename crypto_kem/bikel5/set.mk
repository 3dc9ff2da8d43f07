FAMILY := bike
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 4400
COST.opt := 410
COST.m4f := 190
COST.neon := 46
