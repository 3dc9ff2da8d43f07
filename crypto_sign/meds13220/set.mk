FAMILY := meds
IMPLEMENTATIONS := ref opt m4fspeed m4fstack neon

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 1100
COST.opt := 440
COST.m4fspeed := 220
COST.m4fstack := 1100
COST.neon := 99
