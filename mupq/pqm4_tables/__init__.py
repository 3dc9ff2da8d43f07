"""pqm4's benchmark tables, from our results and from a benchmarks/ folder that pqm4 wrote."""
