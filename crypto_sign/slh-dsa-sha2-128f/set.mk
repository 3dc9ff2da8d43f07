FAMILY := slh-dsa
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 940
COST.opt := 290
COST.m4f := 200
COST.neon := 94
