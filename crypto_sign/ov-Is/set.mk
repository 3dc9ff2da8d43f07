FAMILY := ov
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 1000
COST.opt := 200
COST.m4f := 100
COST.neon := 50
