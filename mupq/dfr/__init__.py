"""Estimating a QC-MDPC decoder's failure rate, with the toolbox's own decoder on the host."""
