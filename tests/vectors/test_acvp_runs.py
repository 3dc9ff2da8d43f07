"""ACVP files run on toys with each kind of api.h, and with faults in the file or in the toy."""

import contextlib

import pytest

from support.acvp import ToyKem, ToySigner, flipped, kem_files, numbered, signature_files, text_of
from support.desk import Desk, in_rig
from support.toys import verdict

KEM, SIGNER = "ml-kem-512/toy", "ml-dsa-44/toy"
PQM4_CALLS, THREE_CALLS = "#define PQM4_CALLS\n", "#define THREE_CALLS\n"
full = pytest.mark.full


def run(toys, document, *arguments, platform="host"):
    path = toys.folder / "internalProjection.json"
    path.write_text(text_of(document))
    return toys.run("testvectors", "-p", platform, "--kat", path, *arguments)


def passed(output, label):
    assert output.returncode == 0, output.stdout + output.stderr
    return verdict(output, label).partition("): ")[2]


def failed(output, label):
    assert output.returncode == 1, output.stdout + output.stderr
    assert verdict(output, label).startswith("FAILED")
    return verdict(output, label)


def whole(files):
    """Every mode in one file, as a list of vector sets."""
    return list(files.values())


@pytest.mark.parametrize(
    "platform", ["host", *(pytest.param(each, marks=full) for each in ("mps2-an386", "virt-a72"))]
)
def test_every_form_of_signature_passes(toys, platform):
    toys.add_ml_dsa(SIGNER)
    output = run(toys, whole(signature_files(ToySigner())), SIGNER, platform=platform)
    assert passed(output, SIGNER) == "70 of 70 tests passed (15 of them by a rejection)"


def test_a_key_of_the_wrong_length_is_no_pass(toys):
    toys.add_ml_kem(KEM)
    summary, note = passed(run(toys, whole(kem_files(ToyKem())), KEM), KEM).splitlines()
    assert summary == "8 of 9 tests passed (2 of them by a rejection, 1 not run)"
    assert "1 not run (tcId 6)" in note and "only the harness could reject it" in note


def test_each_flipped_verdict_and_changed_byte_of_a_kem_fails(toys):
    toys.add_ml_kem(KEM)
    files = kem_files(ToyKem())
    tests = {number: numbered(files["encapDecap"], number) for number in range(1, 9)}
    for number in range(4, 9):
        tests[number]["testPassed"] ^= True
    tests[1]["c"], tests[3]["k"] = flipped(tests[1]["c"], 0), flipped(tests[3]["k"], 31)
    keys = numbered(files["keyGen"], 1)
    keys["dk"] = flipped(keys["dk"], 95)
    said = failed(run(toys, whole(files), KEM), KEM)
    for expected in [
        "mismatch in 8 of 9 tests",
        "tcId 1: dk differs at byte 95",
        "tcId 1: c differs at byte 0",
        "tcId 3: k differs at byte 31",
        "tcId 4: the scheme accepted it",
        "tcId 5: the scheme rejected it",
        "tcId 6: the file expects success, but the public key has 33 bytes, and api.h says 32",
        "tcId 7: the scheme accepted it",
        "tcId 8: the scheme rejected it",
    ]:
        assert expected in said


@pytest.mark.parametrize(
    ("mode", "number", "name", "change", "complaint"),
    [
        ("sigVer", 1, "testPassed", lambda _: False, "the scheme accepted it"),
        ("sigVer", 3, "testPassed", lambda _: True, "the scheme rejected it"),
        pytest.param(
            "sigGen",
            36,
            "signature",
            lambda old: flipped(old, 63),
            "signature differs at byte 63",
            marks=full,
        ),
        pytest.param(
            "sigGen", 2, "signature", lambda old: old[:-1], "signature has 64", marks=full
        ),
        pytest.param("sigVer", 2, "context", lambda old: old + b"\0", "the scheme rej", marks=full),
    ],
)
def test_one_change_to_a_signature_file_fails(toys, mode, number, name, change, complaint):
    toys.add_ml_dsa(SIGNER)
    document = signature_files(ToySigner())[mode]
    test = numbered(document, number)
    test[name] = change(test[name])
    said = failed(run(toys, document, SIGNER), SIGNER)
    assert "mismatch in 1 of" in said and f"tcId {number}: {complaint}" in said


@full
def test_pqcleans_calls_get_the_pure_tests_and_the_rest_are_named(toys):
    toys.add_ml_dsa(SIGNER, PQM4_CALLS + "#define PQCLEAN_NAMES\n")
    assert passed(run(toys, signature_files(ToySigner())["sigGen"], SIGNER), SIGNER).split(
        "\n    note: "
    ) == [
        "6 of 36 tests passed (30 not run)",
        "4 not run (tcId 3, 5, 21, 23): api.h has no call for the internal interface",
        "2 not run (tcId 6, 24): api.h has no call for an external mu",
        "24 not run (tcId 7-18, 25-36): api.h has no call for pre-hashing",
    ]


@full
@pytest.mark.parametrize(
    ("planted", "summary", "note"),
    [
        (PQM4_CALLS, "13 of 70 tests passed (3 of them by a rejection, 57 not run)", "pre-hashing"),
        (THREE_CALLS, "5 of 70 tests passed (1 of them by a rejection, 65 not run)", "a context"),
        (PQM4_CALLS + "#define HEDGES 0\n", "10 of 70 tests passed", "(tcId 19-20, 22): they are"),
    ],
)
def test_a_dropped_in_signer_gets_what_it_can_express(toys, planted, summary, note):
    toys.add_ml_dsa(SIGNER, planted)
    said = passed(run(toys, whole(signature_files(ToySigner())), SIGNER), SIGNER)
    assert said.startswith(summary) and note in said


@full
def test_a_dropped_in_kem_draws_its_seeds(toys):
    toys.add_ml_kem(KEM, THREE_CALLS)
    said = passed(run(toys, whole(kem_files(ToyKem())), KEM), KEM)
    assert said.startswith("4 of 9 tests passed (5 not run)")
    assert "4 not run (tcId 4-5, 7-8): api.h has no call for checking a key" in said


@full
@pytest.mark.parametrize(
    ("planted", "complaint"),
    [
        ("#define CHECKS_KEYS 0\n", "tcId 8: the scheme accepted it"),
        (THREE_CALLS + "#define KEYPAIR_DRAWS 65\n", "drew 65 random bytes"),
        ("#define AFTER_DECAPSULATING ss[32] ^= 1;\n", "tcId 2: ERROR"),
        ("#define AFTER_DECAPSULATING return -1;\n", "tcId 3: the scheme rejected it"),
    ],
)
def test_a_faulty_kem_fails(toys, planted, complaint):
    toys.add_ml_kem(KEM, planted)
    assert complaint in failed(run(toys, whole(kem_files(ToyKem())), KEM), KEM)


@full
def test_the_verifier_and_not_the_harness_must_refuse_a_long_signature(toys):
    toys.add_ml_dsa(SIGNER, "#define CHECKS_LENGTH 0\n")
    output = run(toys, signature_files(ToySigner())["sigVer"], SIGNER)
    assert "tcId 5: the scheme accepted it" in failed(output, SIGNER)


@full
def test_a_file_of_which_nothing_can_run_does_not_pass(toys):
    toys.add_ml_kem(KEM)
    document = kem_files(ToyKem())["encapDecap"]
    document["testGroups"] = [{**document["testGroups"][2], "tests": [numbered(document, 6)]}]
    output = run(toys, document, KEM)
    assert output.returncode == 1 and "it can run none of its 1 test" in verdict(output, KEM)


@full
def test_nor_does_one_of_which_only_rejections_can_run(toys):
    toys.add_ml_kem(KEM)
    document = kem_files(ToyKem())["encapDecap"]
    document["testGroups"] = [
        {**group, "tests": tests}
        for group in document["testGroups"]
        if (tests := [each for each in group["tests"] if each["tcId"] in (6, 8)])
    ]
    output = run(toys, document, KEM)
    assert output.returncode == 1 and "only tests that expect a rejection" in verdict(output, KEM)


@full
def test_the_file_chooses_the_sets(toys):
    toys.add_ml_kem("ml-kem-1/toy")
    toys.add_ml_kem("ml-kem-2/toy")
    served, other = (kem_files(ToyKem(), name)["keyGen"] for name in ("ML-KEM-1", "ML-KEM-3"))
    output = run(toys, [served, other])
    assert passed(output, "ml-kem-1/toy") == "1 of 1 test passed (1 more left to other sets)"
    assert "1 passed, 0 failed, 0 skipped" in output.stdout
    assert "passed over 1 test" in output.stderr and "'ML-KEM-3'" in output.stderr
    output = run(toys, served, "ml-kem-1", "ml-kem-2")
    assert "has no test for this set" in verdict(output, "ml-kem-2/toy")
    output = run(toys, served, "ml-kem-2")
    assert output.returncode == 2 and "only for 'ML-KEM-1'" in output.stderr


def long_file(count):
    """sigVer with signatures of 300 kB, and then one test that is valid."""
    document = signature_files(ToySigner())["sigVer"]
    group = document["testGroups"][0]
    valid = group["tests"][0]
    invalid = {**valid, "signature": bytes(300_000), "testPassed": False}
    group["tests"] = [*({**invalid, "tcId": number} for number in range(2, count + 1)), valid]
    return {**document, "testGroups": [group]}


@full
def test_a_file_larger_than_an_emulators_job_area_is_split(toys):
    toys.add_ml_dsa(SIGNER)
    output = run(toys, long_file(8), SIGNER, platform="mps2-an386")
    assert passed(output, SIGNER) == "8 of 8 tests passed (7 of them by a rejection)"


@full
def test_a_file_larger_than_a_boards_flash_is_split(toys, monkeypatch):
    board = "stm32f4discovery"  # It has 1 MiB of flash.
    toys.add_ml_dsa(SIGNER)
    with contextlib.closing(Desk(toys.folder / "desk", in_rig(board))) as desk:
        monkeypatch.setenv("PATH", desk.path)
        arguments = ("-u", desk.port, "--results-dir", toys.results, SIGNER)
        output = run(toys, long_file(5), *arguments, platform=board)
    assert passed(output, SIGNER).startswith("5 of 5 tests passed (4 of them by a rejection)")
    assert len(desk.images) == 3  # One to describe api.h, and two for the tests.


@full
def test_a_costly_set_verifies_unasked_but_signs_only_when_named(toys):
    toys.add_ml_dsa("ml-dsa-1/toy")
    toys.write("ml-dsa-1/set.mk", "COST.toy := 30000\n")
    files = signature_files(ToySigner(), "ML-DSA-1")
    for document in files.values():
        del document["testGroups"][1:]
    output = run(toys, files["sigVer"], platform="mps2-an386")
    assert passed(output, "ml-dsa-1/toy").startswith("5 of 5 tests passed")
    output = run(toys, files["sigGen"], platform="mps2-an386")
    assert output.returncode == 1 and "too slow" in verdict(output, "ml-dsa-1/toy")
