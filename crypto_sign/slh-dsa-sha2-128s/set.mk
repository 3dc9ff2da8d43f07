FAMILY := slh-dsa
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 20000
COST.opt := 6300
COST.m4f := 4300
COST.neon := 2000
