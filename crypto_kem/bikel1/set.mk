FAMILY := bike
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 400
COST.opt := 60
COST.m4f := 30
COST.neon := 7
