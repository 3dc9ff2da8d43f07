"""Prints Keccak-f[1600] (FIPS 202, section 3) on one state, as keccak_sha3.py describes.

void KeccakF1600_StatePermute(uint64_t *state);
"""

from keccak_sha3 import source_file

if __name__ == "__main__":
    source_file("KeccakF1600_StatePermute", "d")
