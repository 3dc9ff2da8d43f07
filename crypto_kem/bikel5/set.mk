FAMILY := bike
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 4400
COST.opt := 790
COST.m4f := 220
COST.neon := 46
