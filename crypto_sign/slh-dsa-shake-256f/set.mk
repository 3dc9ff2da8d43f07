FAMILY := slh-dsa
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 5300
COST.opt := 4500
COST.m4f := 3100
COST.neon := 940
