"""ML-DSA's test programs on every implementation, and the faults that each must find."""

import pytest

from support.families import family_cases, plant, run_program, tuned

# What tests/digest_test.c must print. The accumulated digest of ml-dsa-44 is that of C2SP's CCTV.
# The others come from dilithium-py 1.5.1, given prefixes that were built by hand. OpenSSL, through
# `cryptography`, accepted the signatures with a context and those of an external mu.
DIGESTS = {
    "ml-dsa-44": {
        "contexts": "d9fa565766d5cd652481ad49f5f6362baa2cd95d10d396845019c7e66a589f16",
        "prehash": "18571aca2c96dc55ced553cc3fab5311d30ea692d8c2f2178ff4ead70c8ee711",
        "external_mu": "956eed8f3b394b7d70c68f5c3779dfae4cbd27b3c9c31274b61d85d090a8540e",
        "large_t0": "8461b6678d238f492cd536c41a715ff2fc37b0ce9fb37cdb18eb9627e72d062e",
        "accumulated": "d51148e1f9f4fa1a723a6cf42e25f2a99eb5c1b378b3d2dbbd561b1203beeae4",
    },
    "ml-dsa-65": {
        "contexts": "574cbe27c0d13ebfad5fd3121a5803056ae1898766f814ffb38b93773019d15b",
        "prehash": "0c878372e9e629f22fed0a9656c0d2aa229475c70bd4dd92422f098a1c59b856",
        "external_mu": "991bc7c330bea4b66b0b04df557c93a0f4e5d11dc9f35473b3f03dde232ba2f0",
        "accumulated": "8358a1843220194417cadbc2651295cd8fc65125b5a5c1a239a16dc8b57ca199",
    },
    "ml-dsa-87": {
        "contexts": "14f51279966b87f8345b07e7646f468c6ef20a11bf62cfaaebf3c2b5b6cca9a0",
        "prehash": "a73c905b3d4f5e542098e279298bc015e5c3197581f98e64a4b1293f2f4f3e21",
        "external_mu": "e187fa817cfa87c4de26bca636e8895bd300c6f43b1f6522053009863e364653",
        "accumulated": "8c3ad714777622b8f21ce31bb35f71394f23bc0fcf3c78ace5d608990f3b061b",
    },
}

# The last test of each program, which is reached only if those before it pass.
LAST_TESTS = {
    "api_test": "lengths",
    "verdict_test": "whole_challenge",
    "kernel_test": "norms",
    "uniform_test": "blocks",
    "expanded_test": "refusals",
}


def cases(wanted=lambda each: True, quick=("ml-dsa-44/opt",)):
    return family_cases("ml-dsa-", wanted, quick)


def run_digests(platform, label, names, root=None):
    records = [(bytes(48), name.encode()) for name in names]
    return run_program(platform, label, "digest_test", root, records=records)


def assert_passes(platform, label, program):
    output = run_program(platform, label, program)
    assert output.status == 0, output.stdout
    assert output.lines[-1] == f"OK {LAST_TESTS[program]}"


@pytest.mark.parametrize(("platform", "label"), cases())
def test_signatures_match_the_oracles(platform, label):
    digests = DIGESTS[label.partition("/")[0]]
    output = run_digests(platform, label, digests)
    assert [line.lower() for line in output.lines] == list(digests.values())


@pytest.mark.parametrize("program", ["api_test", "verdict_test"])
@pytest.mark.parametrize(("platform", "label"), cases())
def test_bad_input_is_refused(platform, label, program):
    assert_passes(platform, label, program)


@pytest.mark.parametrize(("platform", "label"), cases(tuned, quick=["ml-dsa-44/m4fspeed"]))
def test_kernels_keep_their_contract(platform, label):
    assert_passes(platform, label, "kernel_test")


@pytest.mark.parametrize(
    ("platform", "label"), cases(lambda each: "uniform_test" in each.programs, quick=())
)
def test_samplers_take_unlucky_blocks(platform, label):
    assert_passes(platform, label, "uniform_test")


@pytest.mark.parametrize(
    ("platform", "label"), cases(lambda each: "expanded_test" in each.programs)
)
def test_expanded_keys_give_the_same_results(platform, label):
    assert_passes(platform, label, "expanded_test")


# The program and test that must fail, and a change to a file of ml-dsa-44/opt.
FAULTS = [
    ("verdict_test", "large_z", "fast/verify.c", "- MLDSA_BETA", "- MLDSA_BETA + 1"),
    ("verdict_test", "unordered_hints", "hints.c", "] >= encoded[at]", "] == encoded[at]"),
    ("verdict_test", "repeated_hint", "hints.c", "] >= encoded[at]", "] > encoded[at]"),
    ("verdict_test", "falling_count", "hints.c", "end < start || ", ""),
    ("verdict_test", "excessive_count", "hints.c", "end > MLDSA_OMEGA", "end > MLDSA_OMEGA + 1"),
    ("verdict_test", "padding", "hints.c", "at < MLDSA_OMEGA;", "at < MLDSA_OMEGA - 1;"),
    ("verdict_test", "whole_challenge", "challenge.c", "sig, sizeof c_tilde", "sig, 16"),
    ("kernel_test", "inverse_ntt", "opt/ntt.c", "len == 4 ?", "len == 0 ?"),
    ("kernel_test", "matrix", "opt/uniform.c", "candidate < Q", "candidate <= Q"),
    ("kernel_test", "rounding", "rounding.h", "MLDSA_GAMMA2));", "MLDSA_GAMMA2)) + 1;"),
    ("kernel_test", "low_bits", "rounding.h", "bound - 1 + x", "bound + x"),
    ("kernel_test", "norms", "opt/checks.c", ", bound);", ", bound + 1);"),
    ("uniform_test", "blocks", "opt/uniform.c", "done < N", "done <= N"),
    ("api_test", "failing_generator", "pieces.c", "sizeof rnd) == 0", "sizeof rnd) <= 0"),
    ("expanded_test", "refusals", "fast/verify.c", "key->tag != MLDSA_KEY_TAG", "!key->tag"),
]


@pytest.mark.full
@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault[1])
def test_a_planted_fault_is_found(tmp_path, fault):
    program, test, *change = fault
    plant(tmp_path, "ml-dsa-44", *change)
    output = run_program("host", "ml-dsa-44/opt", program, tmp_path)
    assert output.lines[-1] == f"ERROR in {test}"


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("large_t0", "(ct0, MLDSA_GAMMA2)", "(ct0, MLDSA_Q)"),
        ("accumulated", "(MLDSA_OMEGA - (int32_t)", "(MLDSA_OMEGA - 1 - (int32_t)"),
    ],
    ids=["a large c t0 passes", "omega hints are too many"],
)
def test_the_digests_reach_the_rare_rejections(tmp_path, name, old, new):
    plant(tmp_path, "ml-dsa-44", "hints.h", old, new)
    output = run_digests("host", "ml-dsa-44/opt", [name], tmp_path)
    assert output.status == 0
    assert output.lines[0].lower() != DIGESTS["ml-dsa-44"][name]
