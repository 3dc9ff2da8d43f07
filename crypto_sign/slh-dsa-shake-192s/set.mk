FAMILY := slh-dsa
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 59000
COST.opt := 51000
COST.m4f := 35000
COST.neon := 11000
