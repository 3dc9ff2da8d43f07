FAMILY := ml-dsa
IMPLEMENTATIONS := ref opt

# Roughly, millions of instructions for one round trip. Time limits follow from it.
COST.ref := 30
COST.opt := 12
