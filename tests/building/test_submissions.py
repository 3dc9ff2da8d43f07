"""Folders as their authors ship them: NIST's submissions, forks of pqm4, and namesakes."""

import json
import re

import pytest

from mupq import ROOT, results
from mupq.results.runs import gather
from mupq.targets.diagnosis import diagnose
from support.toys import HEED_RANDOMBYTES, verdict

RNG_HEADER = """
void randombytes_init(unsigned char *entropy, unsigned char *personal, int strength);
int randombytes(unsigned char *x, unsigned long long xlen);
"""
RNG_SOURCE = """
#include <openssl/evp.h>
void
randombytes_init(unsigned char *entropy,
                 unsigned char *personal,
                 int strength)
{
}
"""
HELPER = """
/* int main(void) { as an example } */
int helper(void) { return 0; }
#ifdef STAND_ALONE
int main(void) { return helper(); }
#endif
"""


def submission(toys, label, **files):
    folder = toys.add(label, "int helper(void);\n#define AFTER_SIGNING helper()\n")
    for file in (folder / "api.h", folder / "toy.c"):
        text = re.sub(*HEED_RANDOMBYTES, file.read_text()).replace("size_t", "unsigned long long")
        file.write_text(text.replace('"randombytes.h"', '"rng.h"'))
    usual = {
        "helper_c": HELPER,
        "PQCgenKAT_sign_c": "#include <openssl/aes.h>\n",
        "speed_c": "#include <x86intrin.h>\nint\nmain(int argc, char **argv)\r\n{ return 0; }\n",
    }
    for name, text in (usual | files).items():
        (folder / ".".join(name.rsplit("_", 1))).write_text(text)


def test_a_submission_runs_as_it_is(toys):
    submission(toys, "nist/whole", rng_h=RNG_HEADER, rng_c=RNG_SOURCE)
    submission(toys, "nist/bare")
    output = toys.run("test", "-i", "1", "nist")
    assert "Summary: 2 passed, 0 failed" in output.stdout, output.stdout


def test_a_submission_may_restart_the_generator(toys):
    """Every known-answer file of NIST's draws its first seed from the entropy 0 to 47."""
    restart = r"""
    #include <stdlib.h>
    #include <string.h>
    #include "rng.h"
    static void expect_first_seed(unsigned char *entropy, unsigned char *personalization) {
        unsigned char drawn[8];
        randombytes_init(entropy, personalization, 256);
        randombytes(drawn, 8);
        if (memcmp(drawn, "\x06\x15\x50\x23\x4D\x15\x8C\x5E", 8)) abort();
    }
    int helper(void) {
        unsigned char entropy[48], mask[48], later[48];
        randombytes(later, 48);
        for (int i = 0; i < 48; i++) entropy[i] = i;
        expect_first_seed(entropy, NULL);
        for (int i = 0; i < 48; i++) entropy[i] ^= mask[i] = 7 * i + 1;
        expect_first_seed(entropy, mask);
        randombytes_init(later, NULL, 256);
        return 0;
    }
    """
    submission(toys, "nist/whole", rng_h=RNG_HEADER, rng_c=RNG_SOURCE, helper_c=restart)
    submission(toys, "nist/bare", helper_c=restart)
    output = toys.run("test", "-i", "1", "nist")
    assert "Summary: 2 passed, 0 failed" in output.stdout, output.stdout
    assert "calls randombytes_init" in toys.run("export", "nist/bare", toys.folder / "out").stderr


@pytest.mark.full
@pytest.mark.parametrize("command", [["bench"], ["testvectors"], ["ct", "--check", "hostile"]])
def test_every_program_takes_a_submission(toys, command):
    submission(toys, "nist/ref", rng_h=RNG_HEADER)
    submission(toys, "nist/m4", rng_h=RNG_HEADER, rng_c=RNG_SOURCE)
    output = toys.run(*command, "nist/m4")
    assert "gave an impossible length" not in output.stdout
    assert "Summary: 1 passed, 0 failed" in output.stdout, output.stdout


@pytest.mark.full
def test_a_forks_headers_come_after_ours(toys):
    toys.add("fork/ref", '#include "one.h"\n#include <two.h>\n#include "sha2.h"\n')
    headers = {"common/one.h": "", "mupq/common/two.h": "", "common/sha2.h": "#error not ours\n"}
    for path, text in headers.items():
        (toys.root / path).parent.mkdir(parents=True, exist_ok=True)
        (toys.root / path).write_text(text)
    assert verdict(toys.run("test", "-i", "1", "fork"), "fork/ref").startswith("SUCCESSFUL")


def test_namesakes_run_their_own_images(toys):
    toys.add("twin/ref", "#warning harmless\n#include <openssl/sha.h>\n")
    toys.add_kem("twin/ref")
    output = toys.run("test", "-i", "1", "twin").stdout
    assert "twin - ref SUCCESSFUL in crypto_kem" in output
    assert "twin - ref FAILED in crypto_sign" in output
    assert "Remedy: openssl/sha.h is OpenSSL's" in output and "harmless" not in output
    listed = toys.run("list", "-p", "host", "crypto_kem/twin").stdout
    assert listed.count("crypto_kem/twin") == 2 and "crypto_sign" not in listed
    refusal = toys.run("export", "twin/ref", toys.folder / "out").stderr
    assert "crypto_kem/twin/ref, crypto_sign/twin/ref" in refusal


@pytest.mark.full
def test_namesakes_keep_their_own_results(toys):
    toys.add("twin/ref")
    toys.add_kem("twin/ref")
    assert "crypto_kem/twin" in toys.run("bench", "twin").stdout
    runs = gather(results.load([toys.results])[0], [])
    assert {run.label.split()[0]: list(run.results) for run in runs} == {
        "crypto_kem/twin/ref": ["keypair", "encaps", "decaps"],
        "crypto_sign/twin/ref": ["keypair", "sign", "verify"],
    }


@pytest.mark.full
@pytest.mark.parametrize("variable", ["CFLAGS", "CPPFLAGS", "EXTRA_CFLAGS"])
def test_flags_from_the_environment_reach_the_scheme_and_the_results(toys, monkeypatch, variable):
    toys.add("masked/ref", "#if SHARES != 8\n#error no flag\n#endif\n")
    monkeypatch.setenv(variable, "-DSHARES=8")
    assert toys.run("bench", "masked").returncode == 0
    stored = json.loads(toys.stored()[0].read_text())[0]
    assert "-DSHARES=8" in stored["flags"] and stored["user_flags"] == "-DSHARES=8"
    assert "--update cannot record" in toys.run("footprint", "--update", "meds13220/opt").stderr


@pytest.mark.parametrize(
    ("error", "remedy"),
    [
        ("a.c:1:10: fatal error: immintrin.h: No such file or directory", "is for x86"),
        ("a.c:1:10: fatal error: 'mine.h' file not found", "Put mine.h"),
        ("a.c:9: undefined reference to `randombytes'", 'Include "randombytes.h"'),
        (
            "a.c:9: multiple definition of `table'; b.o: first defined here",
            "table is defined twice",
        ),
        ("a.c:3:1: error: expected ';' before '}' token", None),
    ],
)
def test_the_first_error_is_shown_with_its_own_remedy_alone(error, remedy):
    warnings = [f"{ROOT}/errors.c:{n}:1: warning: unused variable 'error'" for n in range(60)]
    later = "b.c:1:10: fatal error: openssl/aes.h: No such file or directory"
    shown = diagnose("\n".join([*warnings, error, later]))
    assert shown.startswith(error) and "OpenSSL's" not in shown
    assert remedy in shown if remedy else "Remedy" not in shown
