FAMILY := bike
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 1600
COST.opt := 180
COST.m4f := 85
COST.neon := 20
