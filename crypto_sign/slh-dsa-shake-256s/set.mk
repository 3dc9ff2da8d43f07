FAMILY := slh-dsa
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 50000
COST.opt := 43000
COST.m4f := 30000
COST.neon := 9000
