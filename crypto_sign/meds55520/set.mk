FAMILY := meds
IMPLEMENTATIONS := ref opt m4fspeed neon
