FAMILY := slh-dsa
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 1500
COST.opt := 470
COST.m4f := 320
COST.neon := 150
