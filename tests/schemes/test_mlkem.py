"""ML-KEM: known answers, accumulated digests, api.h, expanded keys, and kernels at their bounds."""

import functools
import hashlib
import re
import struct

import pytest

from mupq.runners.job import Job
from support.families import check, family_cases, plant, pqcortex, run_program, tuned
from support.firmware import ROOT, run_image
from support.sanitised import build_sanitised

full = pytest.mark.full
cases = functools.partial(family_cases, "ml-kem-")
RANKS = {"ml-kem-512": 2, "ml-kem-768": 3, "ml-kem-1024": 4}

# That of ml-kem-768 is published with Go's tests. The others are what kyber-py 1.2.0 gives.
ACCUMULATED = {
    "ml-kem-512": "86b1b4703b8ffef6f7f3290c6dbce4ad954498a0673ded401a94828e8c519a59",
    "ml-kem-768": "1114b1b6699ed191734fa339376afa7e285c9e6acf6ff0177d346696ce564415",
    "ml-kem-1024": "800018fec3e2723f73f1d657fe239b4d5d8782efaade297e8cd448e54cc2ac00",
}
LAST_TESTS = {
    "api_test": "implicit_rejection",
    "expanded_test": "refusals",
    "kernel_test": "difference",
}


def assert_passed(output, program):
    assert output.status == 0, output.stdout + output.stderr
    assert output.lines[-1] == f"OK {LAST_TESTS[program]}"


@pytest.mark.parametrize(("platform", "label"), cases())
def test_known_answers(platform, label):
    check("testvectors", "-p", platform, label)


def candidates_read(seed):
    """How many 12-bit candidates algorithm 7 reads."""
    stream = int.from_bytes(hashlib.shake_128(seed).digest(840), "little")
    return [i + 1 for i in range(560) if stream >> 12 * i & 0xFFF < 3329][255]


@pytest.mark.parametrize(("scheme", "rank"), RANKS.items())
def test_the_known_answers_include_unlucky_sampling(scheme, rank):
    text = (ROOT / "crypto_kem" / scheme / "kat.txt").read_text()
    records = {int(n): d for n, d in re.findall(r"case = (\d+) candidates\nd = (\w+)", text)}
    assert {336, 337} < records.keys()
    for claimed, d in records.items():
        rho = hashlib.sha3_512(bytes.fromhex(d) + bytes([rank])).digest()[:32]
        seeds = [rho + struct.pack("BB", i, j) for i in range(rank) for j in range(rank)]
        assert max(map(candidates_read, seeds)) == claimed


@pytest.mark.parametrize(("platform", "label"), cases(quick={"ml-kem-768/m4f*"}))
def test_the_accumulated_digest(platform, label):
    output = run_program(platform, label, "accumulated")
    assert [line.lower() for line in output.lines] == [ACCUMULATED[label.partition("/")[0]]]


@pytest.mark.parametrize(("platform", "label"), cases(quick={"ml-kem-768/m4fstack"}))
def test_the_promises_of_the_header(platform, label):
    assert_passed(run_program(platform, label, "api_test"), "api_test")


@pytest.mark.parametrize(
    ("platform", "label"),
    cases(lambda each: "expanded_test" in each.programs, quick={"ml-kem-768/m4fspeed"}),
)
def test_expanded_keys(platform, label):
    assert_passed(run_program(platform, label, "expanded_test"), "expanded_test")


@pytest.mark.parametrize(("platform", "label"), cases(tuned, quick={"ml-kem-768/m4fspeed"}))
def test_kernels_keep_their_contract(platform, label):
    assert_passed(run_program(platform, label, "kernel_test"), "kernel_test")


@full
@pytest.mark.parametrize("program", LAST_TESTS)
@pytest.mark.parametrize("scheme", RANKS)
def test_the_portable_code_under_the_sanitisers(tmp_path, scheme, program):
    image = build_sanitised(f"{scheme}/opt", f"{program}.elf", tmp_path)
    assert_passed(run_image(image, Job((), 1), 600), program)


@full
@pytest.mark.parametrize("name", ["m4fspeed", "m4fstack"])
def test_sampling_far_unluckier_than_any_seed(tmp_path, name):
    """Both sides accept only candidates below 200. An entry then takes some 47 blocks."""
    plant(tmp_path / "ref", "ml-kem-512", "ref/ring.c", "< Q", "< 200")
    plant(tmp_path / "m4", "ml-kem-512", "m4/candidates.S", "#MLKEM_Q", "#200")
    expected = run_program("host", "ml-kem-512/ref", "accumulated", root=tmp_path / "ref")
    output = run_program("mps2-an386", f"ml-kem-512/{name}", "accumulated", root=tmp_path / "m4")
    assert expected.status == 0 and expected.lines[0].lower() != ACCUMULATED["ml-kem-512"]
    assert output.lines == expected.lines


THROUGH_AN_EXPANDED_KEY = """
#include "expanded.h"
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    static mlkem_expanded_secret_key key;
    return mlkem_expand_secret_key(&key, sk) | mlkem_dec_expanded(ss, ct, &key);
}
int unused_dec("""


@full
@pytest.mark.parametrize("wipes", [True, False])
def test_expanded_decapsulation_wipes_its_stack(tmp_path, wipes):
    """The wiping check knows only api.h, so a copy decapsulates through an expanded key."""
    plant(tmp_path, "ml-kem-512", "kem.c", "int crypto_kem_dec(", THROUGH_AN_EXPANDED_KEY)
    if not wipes:
        source = tmp_path / "crypto_kem/ml-kem/rows/expanded.c"
        source.write_text(source.read_text().replace("wipe_work(&w);", ""))
    output = pqcortex(
        *("ct", "--check", "wiping", "--scheme-dir", tmp_path, "--build-dir", tmp_path / "build"),
        "ml-kem-512/m4fspeed",
    )
    assert ("SUCCESSFUL" if wipes else "mlkem512_dec_expanded") in output.stdout, output.stdout
    assert output.returncode == (0 if wipes else 1)


# The implementation, program and test that must find each fault, and the change.
FAULTS = {
    "q passes the modulus check": (
        "opt api_test modulus",
        ("opt/bytes.c", "(4096 - MLKEM_Q)", "(4094 - MLKEM_Q)"),
    ),
    "the hash check passes all": (
        "opt api_test wrong_hash",
        ("kem.c", "SEED) == 0 ? 0 : -1", "SEED) == 0 ? 0 : 0"),
    ),
    "only v is compared": (
        "opt api_test implicit_rejection",
        ("pke.h", "e->difference |=", "e->difference ="),
    ),
    "any tag will do": (
        "opt expanded_test refusals",
        ("rows/expanded.c", "key->public_key.tag != TAG", "key->public_key.tag == 0"),
    ),
    "a coarse compression": (
        "opt kernel_test compression",
        ("opt/bytes.c", "1u << (25 - d);", "(1u << (25 - d)) + 16;"),
    ),
    "the first pass leaves word 1 large": (
        "m4fspeed kernel_test inverse",
        ("m4/ntt.S.py", ", Step(1, [(1,)])]", "]"),
    ),
    "the second pass leaves word 0 large": (
        "m4fspeed kernel_test inverse",
        ("m4/ntt.S.py", ", Step(1, [(0,)])]", "]"),
    ),
    "q is sampled": (
        "m4fstack kernel_test candidates",
        ("m4/candidates.S", "#MLKEM_Q", "#MLKEM_Q + 1"),
    ),
}


@full
@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found(tmp_path, fault):
    finder, change = FAULTS[fault]
    name, program, test = finder.split()
    plant(tmp_path, "ml-kem-512", *change)
    platform = "host" if name == "opt" else "mps2-an386"
    output = run_program(platform, f"ml-kem-512/{name}", program, root=tmp_path)
    assert output.lines[-1] == f"ERROR in {test}"
