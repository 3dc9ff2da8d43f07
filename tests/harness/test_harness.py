"""The signature programs, run on the toy scheme with faults planted in it."""

import functools
import hashlib
import shutil

import pytest

from mupq.runners import Image
from mupq.runners.job import Job
from mupq.targets.build import Configuration, describe, make_copies
from support.firmware import EVERYWHERE, PLATFORMS, ROOT, run_image
from support.toys import Toys, answers

START = "=" * 26
everywhere = pytest.mark.parametrize("platform", EVERYWHERE)

# As large as meds167717, with signing and opening as deep.
LARGE_API = {"PUBLICKEYBYTES": 167_717, "SECRETKEYBYTES": 12_444, "BYTES": 165_464}
LARGE_SCHEME = """
#include <string.h>
#include "api.h"
#include "randombytes.h"
__attribute__((noinline)) static void deep(void) {
    volatile char frame[133120];
    frame[0] = 0;
    (void)frame;
}
int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    randombytes(sk, 32);
    memcpy(pk, sk, 32);
    return 0;
}
int crypto_sign(unsigned char *sm, size_t *smlen, const unsigned char *m, size_t mlen,
                const unsigned char *sk) {
    deep();
    memmove(sm + CRYPTO_BYTES, m, mlen);
    for (int i = 0; i < 32; i++) sm[i] = sk[i] ^ sm[CRYPTO_BYTES + i];
    *smlen = CRYPTO_BYTES + mlen;
    return 0;
}
int crypto_sign_open(unsigned char *m, size_t *mlen, const unsigned char *sm, size_t smlen,
                     const unsigned char *pk) {
    deep();
    if (smlen != CRYPTO_BYTES + 32) return -1;
    for (int i = 0; i < 32; i++) if (sm[i] != (pk[i] ^ sm[CRYPTO_BYTES + i])) return -1;
    memmove(m, sm + CRYPTO_BYTES, *mlen = 32);
    return 0;
}
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory, toy_build_dir):
    """Runs a program of the scheme `faulty` or `large`, building each image once."""
    toys = Toys(tmp_path_factory.mktemp("harness"), toy_build_dir)
    toys.add("faulty/clean")
    faulty = toys.root / "crypto_sign/faulty/clean"
    shutil.copytree(ROOT / "tests/support/toy_faults", faulty, dirs_exist_ok=True)
    shutil.copy(ROOT / "harness/job.h", faulty)

    (toys.root / "crypto_sign/large").mkdir()
    api = (faulty / "api.h").read_text()
    for name, size in LARGE_API.items():
        api = api.replace(f"CRYPTO_{name} 32", f"CRYPTO_{name} {size}")
    toys.write("large/clean/api.h", api)
    toys.write("large/clean/large.c", LARGE_SCHEME)

    @functools.cache
    def image(platform, kind, scheme, **options):
        folders = {"scheme_dirs": (toys.root,), "build_root": toy_build_dir}
        build = describe(Configuration(PLATFORMS[platform], **folders, **options))
        (found,) = (entry for entry in build.implementations if entry.scheme == scheme)
        copies = tmp_path_factory.mktemp("image")
        make_copies(build, [found.image_dir / f"{kind}.elf"], copies)
        return Image(build, copies / f"{kind}.elf")

    def run(platform, kind, job, scheme="faulty", **options):
        return run_image(image(platform, kind, scheme, **options), job, 60)

    return run


def planting(fault, iterations=1, records=1):
    return Job(tuple((bytes([n]) * 48, fault.encode()) for n in range(records)), iterations)


def body(completed):
    assert completed.status == 0, completed.stdout + completed.stderr
    assert (completed.lines[0], completed.lines[-1]) == (START, "#")
    return completed.lines[1:-1]


def figures(lines):
    return dict(zip(lines[:-1:2], map(int, lines[1::2]), strict=True))


@everywhere
def test_a_sound_scheme_passes_as_often_as_the_job_says(run, platform):
    assert body(run(platform, "test", None)) == ["OK", "OK", "+"] * 15
    assert body(run(platform, "test", planting("", 2))) == ["OK", "OK", "+"] * 2


FAULTS = {
    "keypair fails": "crypto_sign_keypair reported a failure",
    "sign fails": "crypto_sign reported a failure",
    "pk overrun": "crypto_sign_keypair wrote past the public key",
    "sk underrun": "crypto_sign_keypair wrote before the secret key",
    "sm overrun": "crypto_sign wrote past the signed message",
    "output overrun": "crypto_sign_open wrote past the output buffer",
    "sk changed": "crypto_sign changed its input, the secret key",
    "smlen unset": "crypto_sign gave an impossible length",
    "smlen too long": "crypto_sign gave an impossible length",
    "bad signature": "crypto_sign_open rejected a valid signature",
    "mlen wrong": "crypto_sign_open gave the wrong length",
    "message unwritten": "crypto_sign_open gave the wrong message",
    "sign not in place": "crypto_sign_open gave the wrong message (in place)",
    "open not in place": "crypto_sign_open rejected a valid signature (in place)",
    "ignores message": "crypto_sign_open accepted a changed message",
    "ignores signature": "crypto_sign_open accepted a changed signature",
    "ignores key": "crypto_sign_open accepted a signature under another key",
    "ignores last byte": "crypto_sign_open accepted an input without its last byte",
    "accepts short": "crypto_sign_open accepted an input shorter than a signature",
    "accepts empty": "crypto_sign_open accepted an empty input",
}


@everywhere
@pytest.mark.parametrize("fault", FAULTS)
def test_each_planted_fault_is_named(run, platform, fault):
    completed = run(platform, "test", planting(fault))
    assert completed.status == 1
    assert completed.lines[-1].startswith("ERROR " + FAULTS[fault])


@pytest.mark.parametrize("kind", ["speed", "stack", "kat", "testvectors"])
@pytest.mark.parametrize("fault", ["keypair fails", "sign fails", "smlen unset", "bad signature"])
def test_the_other_programs_check_their_results(run, kind, fault):
    completed = run("host", kind, planting(fault))
    assert (completed.status, completed.lines[-1]) == (1, "ERROR " + FAULTS[fault])


@pytest.mark.parametrize(
    ("kind", "job"),
    [("test", planting("", iterations=0))]
    + [(kind, planting("", records=0)) for kind in ("test", "speed", "stack", "kat")],
)
def test_a_job_with_nothing_to_do_is_no_pass(run, kind, job):
    completed = run("host", kind, job)
    assert completed.status == 1
    assert completed.lines[-1].startswith("ERROR job: no ")


def test_the_largest_signatures_fit_640_kib(run):
    assert body(run("mps2-an386", "test", planting(""), "large")) == ["OK", "OK", "+"]


@everywhere
def test_kat_gives_the_known_answers(run, platform):
    records = [answers(count) for count in range(3)]
    job = Job(tuple((record["seed"], record["msg"]) for record in records), 1)
    expected = []
    for record in records:
        expected += [line for f in ("pk", "sk", "sm") for line in (f"{f}:", record[f].hex())]
        expected.append("+")
    assert body(run(platform, "kat", job)) == expected


@everywhere
def test_testvectors_draws_each_message_and_then_its_keys(run, platform):
    buffers = [bytes.fromhex(line) for line in body(run(platform, "testvectors", None))]
    assert buffers[1].hex().startswith("934d60b35624d740")
    assert [len(sm) - 32 for sm in buffers[2::3]] == [0] + [2**n for n in range(11)]
    assert buffers[0::3] == [hashlib.shake_256(sk).digest(32) for sk in buffers[1::3]]
    assert buffers == [bytes.fromhex(line) for line in body(run("host", "testvectors", None))]


@everywhere
def test_speed_charges_memory_to_the_operation_that_used_it(run, platform):
    used = figures(body(run(platform, "speed", planting("memory"))))
    assert not any("cycles" in label for label in used)
    assert 50_000 <= used["sign stack usage:"] <= 50_400
    assert 20_000 <= used["sign heap usage:"] <= 20_032
    for operation in ("keypair", "verify"):
        assert 200 < used[f"{operation} stack usage:"] < 4000
        assert used[f"{operation} heap usage:"] == 0


def test_speed_makes_an_iteration_for_each_record_and_prints_real_cycles(run):
    lines = body(run("mps2-an386", "speed", planting("clock", records=3)))
    assert lines.count("+") == lines.count("sign cycles:") == 3


@everywhere
def test_stack_speaks_as_pqm4_does(run, platform):
    lines = body(run(platform, "stack", planting("memory")))
    assert lines[::2] == [
        *(f"{operation} stack usage:" for operation in ("keypair", "sign", "verify")),
        "Signature valid!",
    ]
    assert 50_000 <= int(lines[3]) <= 50_400


@everywhere
@pytest.mark.parametrize(
    "options",
    [{}, *(pytest.param(o, marks=pytest.mark.full) for o in ({"lto": True}, {"opt": "debug"}))],
    ids=str,
)
def test_hashing_times_each_hash_call_once(run, platform, options):
    timed = figures(body(run(platform, "hashing", planting("clock"), **options)))
    for operation, calls in {"keypair": 1, "sign": 6, "verify": 5}.items():
        assert timed[f"{operation} hash cycles:"] == calls
        assert timed[f"{operation} cycles:"] == 2 * calls + 1


def test_hashing_prints_no_figure_without_a_counter(run):
    completed = run("mps2-an386", "hashing", None)
    assert completed.status == 1
    assert completed.lines[1].startswith("ERROR this platform has no cycle counter")
