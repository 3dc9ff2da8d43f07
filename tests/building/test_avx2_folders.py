"""A folder named avx2, in the shape that PQClean gives one, runs on the host."""

import pytest

from support.firmware import require_extension
from support.toys import verdict

# The folder declares the four-state permutation itself. It hashes in the third state.
FOUR_WAY = """
#include <immintrin.h>
void KeccakP1600times4_PermuteAll_24rounds(__m256i *states);
__m256i in_third_state(uint64_t lane);

static void four_way_shake256(uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen) {
    __m256i states[25] = {0};
    uint64_t lanes[25] = {0};

    memcpy(lanes, in, inlen);
    lanes[inlen / 8] = SUFFIX;
    lanes[16] = 1ULL << 63;
    for (int i = 0; i < 25; i++) states[i] = in_third_state(lanes[i]);
    KeccakP1600times4_PermuteAll_24rounds(states);
    for (int i = 0; i < 25; i++) lanes[i] = _mm256_extract_epi64(states[i], 2);
    memcpy(out, lanes, outlen);
}
#define shake256 four_way_shake256
"""
ASSEMBLY = """
.include "lanes.inc"
.text
.global in_third_state
in_third_state:
    vmovq %rdi, %xmm0
    to_third_lane %ymm0
    ret
"""
MACROS = ".macro to_third_lane v\nvpermq $0x45, \\v, \\v\n.endm\n"


@pytest.mark.full
@pytest.mark.parametrize(("suffix", "expected"), [("0x1f", "SUCCESSFUL"), ("0x06", "FAILED")])
def test_assembly_and_the_four_state_keccak_give_the_clean_vectors(toys, suffix, expected):
    require_extension("host", "avx2")
    toys.add("toy/clean")
    folder = toys.add("toy/avx2", f"#define SUFFIX {suffix}{FOUR_WAY}")
    (folder / "lanes.S").write_text(ASSEMBLY)
    (folder / "lanes.inc").write_text(MACROS)

    output = toys.run("testvectors", "-p", "host", "toy/avx2")

    assert verdict(output, "toy/avx2").startswith(expected), output.stdout
    assert "build failed" not in output.stdout
