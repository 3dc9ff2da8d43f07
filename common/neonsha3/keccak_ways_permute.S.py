"""Prints Keccak-f[1600] on the two states of keccak_ways.h, as keccak_sha3.py describes.

void keccak_ways_permute(keccak_ways *states);
void keccak_ways_permute_pair(keccak_ways *states);
"""

from keccak_sha3 import source_file

if __name__ == "__main__":
    source_file("keccak_ways_permute", "q", other_name="keccak_ways_permute_pair")
