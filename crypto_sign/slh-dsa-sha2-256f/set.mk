FAMILY := slh-dsa
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 3100
COST.opt := 950
COST.m4f := 650
COST.neon := 310
