"""benchmarks.py with --message-bytes and --operation."""

import json

import pytest

from mupq import cli
from mupq.runners.job import MAX_MESSAGE_BYTES
from support.firmware import PLATFORMS
from support.toys import verdict

DETACHED = r"""
#include <stdint.h>
#include "api.h"
#include "randombytes.h"
#include "planted.h"
#ifndef ACCEPTS
#define ACCEPTS 1
#endif
static uint8_t checksum(const uint8_t *m, size_t n) {
    uint8_t sum = 0;
    while (n--) sum = (uint8_t)(3 * sum + *m++);
    return sum;
}
int crypto_sign_keypair(uint8_t *pk, uint8_t *sk) { randombytes(sk, 1); *pk = *sk; return 0; }
int crypto_sign_signature(uint8_t *s, size_t *sn, const uint8_t *m, size_t n, const uint8_t *sk) {
    randombytes(s + 1, 1);
    s[0] = *sk ^ checksum(m, n);
    *sn = 2;
    return 0;
}
int crypto_sign_verify(const uint8_t *s, size_t sn, const uint8_t *m, size_t n, const uint8_t *pk) {
    return !(sn == 2 && s[0] == (*pk ^ checksum(m, n)) && ACCEPTS);
}
"""
API = """
#include <stddef.h>
#define CRYPTO_PUBLICKEYBYTES 1
#define CRYPTO_SECRETKEYBYTES 1
#define CRYPTO_BYTES 2
typedef unsigned char byte;
int crypto_sign_keypair(byte *, byte *);
int crypto_sign_signature(byte *, size_t *, const byte *, size_t, const byte *);
int crypto_sign_verify(const byte *, size_t, const byte *, size_t, const byte *);
"""
IN_FLASH = "#define ACCEPTS (sizeof(void *) == 8 || (uintptr_t)(m + n) <= 0x400000)\n"
ONLY_ON_THE_HOST = "#define ACCEPTS (sizeof(void *) == 8)\n"


def add_detached(toys, planted=""):
    folder = toys.add("apart/toy", planted)
    (folder / "toy.c").write_text(DETACHED)
    (folder / "api.h").write_text(API)


def bench(toys, *arguments):
    """The command's output, and its records by operation."""
    file = toys.folder / "figures.json"
    output = toys.run("bench", "--json", file, *arguments)
    assert output.returncode == 0, output.stdout + output.stderr
    return output, {each["operation"]: each for each in json.loads(file.read_text())}


def test_the_longest_message_is_read_from_flash_and_takes_no_ram(toys):
    add_detached(toys, IN_FLASH)
    _, empty = bench(toys, "apart", "--message-bytes", 0)
    _, long = bench(toys, "apart", "--message-bytes", MAX_MESSAGE_BYTES)
    assert (empty["sign"]["message_bytes"], long["sign"]["message_bytes"]) == (0, MAX_MESSAGE_BYTES)
    assert long["verify"]["cycles"] > MAX_MESSAGE_BYTES > 1000 > empty["verify"]["cycles"]
    for field in ("stack_bytes", "static_bytes", "heap_bytes", "large_ram"):
        assert long["verify"][field] == empty["verify"][field]


@pytest.mark.full
@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("length", [0, MAX_MESSAGE_BYTES])
def test_both_ends_of_the_range_work_everywhere(toys, platform, length):
    add_detached(toys)
    output = toys.run("bench", "apart", "toy", "-p", platform, "--message-bytes", length)
    for label in ("apart/toy", "toy/good"):
        if verdict(output, label).startswith("SKIPPED"):
            pytest.skip(verdict(output, label))
        assert verdict(output, label).startswith("SUCCESSFUL")
    assert "in RAM" in verdict(output, "toy/good")
    assert "in RAM" not in verdict(output, "apart/toy")


@pytest.mark.full
@pytest.mark.parametrize("scheme", ["apart", "toy", "ml-dsa-44/m4fstack"])
def test_an_operation_alone_costs_what_it_does_in_a_round_trip(toys, scheme):
    add_detached(toys)
    options = (scheme, "--message-bytes", 1001, "-i", 2)
    _, whole = bench(toys, *options)
    for operation in whole:
        output, alone = bench(toys, *options, "--operation", operation)
        assert "whole round trip" not in output.stdout
        assert list(alone) == [operation]
        assert alone[operation]["samples"] == whole[operation]["samples"]


@pytest.mark.full
def test_an_operation_alone_is_still_checked(toys):
    add_detached(toys, ONLY_ON_THE_HOST)
    output = toys.run("bench", "apart", "--operation", "verify")
    assert "rejected a valid signature" in verdict(output, "apart/toy")
    add_detached(toys, "#undef randombytes\n#define randombytes(out, n) (*(out) = sizeof(long))\n")
    for operation, complaint in (("keypair", "keys differ"), ("sign", "signature differs")):
        output = toys.run("bench", "apart", "--operation", operation)
        assert complaint in verdict(output, "apart/toy")


@pytest.mark.full
def test_a_kem_ignores_the_length_and_says_so(toys):
    toys.add_kem("kem/good")
    _, usual = bench(toys, "kem")
    output, given = bench(toys, "kem", "--message-bytes", 1000)
    assert "--message-bytes is ignored" in verdict(output, "kem/good")
    assert given == usual


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--message-bytes 2097153", "from 0 to 2097152"),
        ("--message-bytes 3M", "from 0 to 2097152"),
        ("--message-bytes 1.5", "a whole number"),
        ("--message-bytes 9 --kernels", "does not apply"),
        ("ml-dsa-44 --message-bytes 1048576 -p stm32f4discovery", "does not fit"),
        ("ml-kem-512 --operation verify", "has the operation verify"),
    ],
)
def test_a_wrong_call_is_refused(capsys, arguments, complaint):
    try:
        status = cli.main(["bench", *arguments.split()])
    except SystemExit as refusal:
        status = refusal.code
    assert status == 2
    assert complaint in capsys.readouterr().err
