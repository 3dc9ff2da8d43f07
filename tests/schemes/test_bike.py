"""BIKE: known answers, implicit rejection, the decoder pass by pass, kernels, and api.h."""

import functools
import random

import pytest

from mupq.vectors.kat import NIST_FIRST_SEED
from support.bike import ACCEPTED, ANSWERS, ciphertexts, ones, record_zero, secret_digest, sha256
from support.families import cases_elsewhere, check, family_cases, plant, run_program, tuned
from support.firmware import NO_FPU
from support.toys import rsp

QUICK = {"bikel1/m4f", "bikel1/neon"}
WIDER = {*QUICK, "bikel1/ref"}
cases = functools.partial(family_cases, "bikel", quick=QUICK)
PASSES = 7
full = pytest.mark.full


def scheme_of(label):
    return label.partition("/")[0]


@pytest.mark.parametrize(
    ("platform", "label"),
    cases(quick={*WIDER, "bikel1/avx2", "bikel1/neoncrypto"}) + cases_elsewhere("bikel1/m4f"),
)
def test_known_answers(platform, label):
    check("testvectors", "-p", platform, label)


@pytest.mark.parametrize(("platform", "label"), cases(quick={"bikel1/m4f"}))
def test_round_trip(platform, label):
    check("test", "-i", 1, "-p", platform, label)


@pytest.mark.parametrize(("platform", "label"), cases())
def test_altered_ciphertexts(tmp_path, platform, label):
    scheme, path = scheme_of(label), tmp_path / "altered.txt"
    records = [
        {
            "case": case,
            "rejected": int(case not in ACCEPTED),
            "ct": ct,
            "ss_sha256": secret_digest(scheme, case),
        }
        for case, ct in ciphertexts(scheme).items()
    ]
    path.write_text(rsp(records))
    check("testvectors", "-p", platform, "--kat", path, label)


def wrong_traces(platform, label, **options):
    """The rows of each case whose trace is not the authors'. Every secret must be right."""
    scheme = scheme_of(label)
    expected, inputs = ANSWERS[scheme]["traces"], {"record0": b"", **ciphertexts(scheme)}
    records = [(NIST_FIRST_SEED, inputs[case]) for case in expected]
    output = run_program(platform, label, "trace", records=records, **options)
    assert output.status == 0 and len(output.lines) == len(expected) * (PASSES + 1), output.stdout
    wrong = {}
    for number, case in enumerate(expected):
        *rows, secret = output.lines[number * (PASSES + 1) :][: PASSES + 1]
        assert sha256(bytes.fromhex(secret)) == secret_digest(scheme, case), case
        if sha256("".join(f"{row}\n" for row in rows).encode()) != expected[case]:
            wrong[case] = rows
    return wrong


@pytest.mark.parametrize(("platform", "label"), cases(quick=WIDER))
def test_the_decoder_pass_by_pass(platform, label):
    assert wrong_traces(platform, label) == {}


@pytest.mark.parametrize(("platform", "label"), cases(tuned, quick=()))
def test_the_decoder_follows_the_reference_where_decoding_is_hard(platform, label):
    """From no extra errors to far too many, with both ends of the ring among them."""
    scheme, draw = scheme_of(label), random.Random(0)
    r, (ct, _) = ANSWERS[scheme]["r"], record_zero(scheme)
    errors = [ones(*{0, r - 1, *draw.sample(range(r), extra)}) for extra in range(0, 60, 5)]
    numbers = [int.from_bytes(ct, "little") ^ error for error in errors] + [256 ** len(ct) - 1]
    records = [(NIST_FIRST_SEED, number.to_bytes(len(ct), "little")) for number in numbers]
    expected = run_program("host", f"{scheme}/ref", "trace", records=records).lines
    assert len(expected) == len(records) * (PASSES + 1)
    assert run_program(platform, label, "trace", records=records).lines == expected


# The case that must show each fault, and the change to ref/decoder.c.
DECODER_FAULTS = {
    "a wide gray margin": ("record0", "- BIKE_GRAY_MARGIN", "- BIKE_GRAY_MARGIN - 1"),
    "no black pass": ("black_pass", "flips &= d->black[block].w[i]", "flips = 0"),
    "a black pass over all": ("record0", "flips &= d->black[block].w[i]", "flips &= ~0u"),
    "no gray pass": ("record0", "flips &= d->gray[block].w[i]", "flips = 0"),
    "a low second look": ("record0", "? BIKE_LEAST_THRESHOLD + 1", "? BIKE_LEAST_THRESHOLD"),
    "a rounded threshold": (
        "record0",
        "weight) + BIKE_OFFSET",
        "weight) + BIKE_OFFSET + SCALE / 2",
    ),
    "no last pass": ("c0_extra_errors", "^= flips", "^= pass == BIKE_PASSES - 1 ? 0 : flips"),
}


@pytest.mark.parametrize(
    "fault",
    [
        pytest.param(name, marks=[] if name == "no black pass" else [full])
        for name in DECODER_FAULTS
    ],
)
def test_a_fault_that_leaves_the_secrets_right_shows_in_the_trace(tmp_path, fault):
    case, old, new = DECODER_FAULTS[fault]
    plant(tmp_path, "bikel1", "ref/decoder.c", old, new)
    assert case in wrong_traces("host", "bikel1/ref", root=tmp_path)


@pytest.mark.parametrize(("platform", "label"), cases())
def test_the_promises_of_the_header(platform, label):
    output = run_program(platform, label, "api_test")
    assert output.status == 0, output.stdout
    assert output.lines[-1] == "OK spare_bits_of_the_ciphertext"


@full
@pytest.mark.parametrize(
    ("file", "old", "new", "test"),
    [
        ("ring.c", "out->w[0] ^= out->w[LAST] >> TOP;", "", "spare_bits_of_the_key"),
        ("scheme.c", "hash_k(ss, m, ct);", "hash_k(ss, m, ct); ss[32] = 0;", "unaligned"),
        ("scheme.c", "return -1;", "return 0;", "failing_generator"),
        ("scheme.c", "sk[BIKE_SK_SIGMA + i]", "sk[i]", "spare_bits_of_the_ciphertext"),
    ],
    ids=["spare bits are masked", "a byte too many", "failure is hidden", "no sigma"],
)
def test_a_broken_promise_is_found(tmp_path, file, old, new, test):
    plant(tmp_path, "bikel1", f"ref/{file}", old, new)
    output = run_program("host", "bikel1/ref", "api_test", root=tmp_path)
    assert output.lines[-1] == f"ERROR in {test}"


@pytest.mark.parametrize(
    ("platform", "label"),
    cases(tuned, quick={*QUICK, "bikel1/avx2"})
    + cases_elsewhere("bikel1/m4f", "bikel3/m4f", "bikel5/m4f", platforms=[NO_FPU, "mps2-an505"]),
)
def test_kernels_keep_their_contract(platform, label):
    output = run_program(platform, label, "kernel_test")
    assert output.status == 0, output.stdout
    assert output.lines[-1] == "OK halves"
