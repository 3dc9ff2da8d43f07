FAMILY := slh-dsa
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 2600
COST.opt := 2200
COST.m4f := 1500
COST.neon := 470
