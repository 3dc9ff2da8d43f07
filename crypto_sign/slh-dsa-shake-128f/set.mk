FAMILY := slh-dsa
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 1600
COST.opt := 1400
COST.m4f := 970
COST.neon := 290
