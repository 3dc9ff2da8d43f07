FAMILY := slh-dsa
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 35000
COST.opt := 30000
COST.m4f := 20000
COST.neon := 6200
