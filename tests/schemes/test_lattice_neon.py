"""What the `neon` backends of ML-KEM and ML-DSA add to their families' tests."""

import pytest

from asmgen.neon_ntt import Ring, print_transform
from support.families import plant, run_program

MLKEM = Ring(q=3329, root=17, layers=7, bits=16)


def test_the_generator_refuses_a_bound_that_it_cannot_prove(capsys):
    print_transform("ntt", MLKEM, (3329, 18290))
    assert "ret" in capsys.readouterr().out
    with pytest.raises(ValueError, match="may reach 18290, which exceeds 18289"):
        print_transform("ntt", MLKEM, (3329, 18289))


# The set, the test of kernel_test.c that must fail, and a change to a file of the family.
FAULTS = [
    ("ml-kem-512", "encoding", "neon/bytes.c", "(x, 10)", "(x, 8)"),
    ("ml-kem-512", "sampling", "neon/matrix.c", "(2 * filled)", "(2 * filled + 2)"),
    ("ml-dsa-44", "matrix", "neon/matrix.c", "(largest) >= Q", "(largest) > Q"),
    ("ml-dsa-44", "low_bits", "neon/checks.c", "GAMMA2 - MLDSA_BETA", "GAMMA2 - MLDSA_BETA + 1"),
]


@pytest.mark.full
@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: f"{fault[0]} {fault[1]}")
def test_a_planted_fault_is_found(tmp_path, fault):
    scheme, test, *change = fault
    plant(tmp_path, scheme, *change)
    output = run_program("virt-a72", f"{scheme}/neon", "kernel_test", tmp_path)
    assert output.lines[-1] == f"ERROR in {test}"


@pytest.mark.full
def test_streams_that_end_far_apart(tmp_path):
    """Both sides accept only candidates below 200. An entry then takes some 47 blocks, so the four
    Keccak states take new streams at different times, and finish them alone."""
    plant(tmp_path / "ref", "ml-kem-768", "ref/ring.c", "< Q", "< 200")
    plant(
        tmp_path / "neon", "ml-kem-768", "neon/matrix.c", "candidates, MLKEM_Q", "candidates, 200"
    )
    expected = run_program("host", "ml-kem-768/ref", "accumulated", tmp_path / "ref")
    output = run_program("virt-a72", "ml-kem-768/neon", "accumulated", tmp_path / "neon")
    assert expected.status == 0 and len(expected.lines) == 1
    assert output.lines == expected.lines
