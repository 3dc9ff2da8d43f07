FAMILY := slh-dsa
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 34000
COST.opt := 11000
COST.m4f := 7300
COST.neon := 3400
