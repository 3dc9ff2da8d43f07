FAMILY := slh-dsa
IMPLEMENTATIONS := ref opt m4f neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 29000
COST.opt := 9100
COST.m4f := 6200
COST.neon := 2900
