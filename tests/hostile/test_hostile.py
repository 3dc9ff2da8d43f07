"""The hostile check of `pqcortex ct`: our implementations pass, and planted faults are named."""

import re

import pytest

from mupq.targets.cost import cost_of
from support.families import check, family_cases
from support.toys import HEED_RANDOMBYTES, verdict

full = pytest.mark.full
PLATFORMS = ["host", pytest.param("mps2-an386", marks=full), pytest.param("virt-a72", marks=full)]

LENGTH_TEST = "if (smlen < CRYPTO_BYTES) {"
OPENED = "*mlen = smlen - CRYPTO_BYTES;"

# The toy KEM as an FO transform: the second half of a ciphertext follows from the first, and is
# only compared.
HALF = "CRYPTO_CIPHERTEXTBYTES / 2"
TRANSFORM = [
    ("BEFORE_HASHING;", f"memset(input + CRYPTO_PUBLICKEYBYTES + {HALF}, 0, {HALF});"),
    ("AFTER_ENCAPS;", f"shake256(ct + {HALF}, {HALF}, ct, {HALF});"),
    (
        "derive(ss, pk, ct);\n    return 0;",
        f"""derive(ss, pk, ct);
        unsigned char again[CRYPTO_CIPHERTEXTBYTES];
        memcpy(again, ct, {HALF});
        shake256(again + {HALF}, {HALF}, ct, {HALF});
        ss[0] ^= memcmp(again, ct, sizeof again) != 0;
        return 0;""",
    ),
]

SIGNATURE_FAULTS = {
    "deaf": (
        ("shake256_inc_absorb(&state, m, mlen);", "shake256_inc_absorb(&state, m, 0 * mlen);"),
        r"crypto_sign_open at \S*deaf/toy.c:\d+: the message changed, at byte 32 .*: accepted",
    ),
    "overrun": (
        ("AFTER_SIGNING;", "sm[*smlen] ^= 1;"),
        r"crypto_sign at \S*overrun/toy.c:\d+: valid input: wrote past the signed message",
    ),
    "leaky": (
        ("    if (!ACCEPT_ALL", "    memmove(m, sm + 32, smlen - 32);\n    if (!ACCEPT_ALL"),
        r"crypto_sign_open at .*: rejected, but left the message in its output",
    ),
    "aligned": (
        (LENGTH_TEST, "if (smlen < CRYPTO_BYTES || (size_t)m % 2) {"),
        r"crypto_sign_open at .*offset 1 from a word: rejected \(harmless if",
    ),
    "apart": (
        ("memmove(sm + CRYPTO_BYTES, m,", "sm[0] = 0; memmove(sm + CRYPTO_BYTES, m,"),
        r"overlapping buffers .*: gave a message that was not signed \(harmless if",
    ),
    "partial": (
        ("memset(sk, 0, CRYPTO_SECRETKEYBYTES);", ""),
        r"crypto_sign_keypair at .*fails at call 1: left part of a secret key \(harmless if",
    ),
    "heedless": (
        ("if (randombytes(", "if (0 > 1 + randombytes("),
        r"crypto_sign_keypair at .*fails at call 1: reported success \(harmless if",
    ),
}


def rewrite(folder, *changes):
    """Make a toy heed randombytes, then change it."""
    text = re.sub(*HEED_RANDOMBYTES, (folder / "toy.c").read_text())
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (folder / "toy.c").write_text(text)


def hostile(toys, platform, *arguments):
    output = toys.run("ct", "--check", "hostile", "-p", platform, *arguments)
    return output.returncode, output.stdout + output.stderr


@pytest.mark.parametrize("platform", PLATFORMS)
def test_sound_toys_pass(toys, platform):
    rewrite(toys.add("toy/sound"))
    rewrite(toys.add_kem("kem/sound"), *TRANSFORM)
    status, text = hostile(toys, platform, "toy/sound", "kem/sound")
    assert status == 0 and text.count("SUCCESSFUL") >= 2, text


@pytest.mark.parametrize("platform", PLATFORMS)
def test_planted_faults_are_named(toys, platform):
    for name, (change, _) in SIGNATURE_FAULTS.items():
        rewrite(toys.add(f"faulty/{name}"), change)
    rewrite(toys.add_kem("kem/half"), *TRANSFORM, ("ct, sizeof again)", f"ct, {HALF})"))
    status, text = hostile(toys, platform, "faulty", "kem/half")
    assert status == 1 and "SUCCESSFUL" not in text, text
    for _, finding in SIGNATURE_FAULTS.values():
        assert re.search(finding, text), text
    half = r"crypto_kem_dec at \S*half/toy.c:\d+: byte 20 of the ciphertext changed: gave the"
    assert re.search(half, text), text


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_note_tells_which_malformed_keys_a_kem_accepts(toys, platform):
    public = ("derive(ss, pk, ct);", "if ((pk[0] & pk[1]) == 255) return -1;\nderive(ss, pk, ct);")
    # Only the last byte of the secret key is checked.
    last = "sk[CRYPTO_SECRETKEYBYTES - 1]"
    hashing = "shake256(pk, CRYPTO_PUBLICKEYBYTES, sk,"
    secret = [
        (hashing, f"{last} = 6; {hashing}"),
        ("BEFORE_DECAPS;", f"if ({last} != 6) return 1;"),
    ]
    checks = {"neither": [], "public": [public], "both": [public, *secret]}
    for name, changes in checks.items():
        rewrite(toys.add_kem(f"kem/{name}"), *TRANSFORM, *changes)
    output = toys.run("ct", "--check", "hostile", "-p", platform, "kem")
    assert output.returncode == 0, output.stdout
    notes = {
        name: set(re.findall(r"note: \w+ accepted an? (.*? key)", verdict(output, f"kem/{name}")))
        for name in checks
    }
    assert notes == {
        "neither": {"all-ones public key", "damaged secret key"},
        "public": {"damaged secret key"},
        "both": set(),
    }


@full
def test_reading_one_byte_too_far_is_caught_on_the_host(toys):
    rewrite(toys.add("toy/far"), (OPENED, f"{OPENED} (void)*(volatile char *)(sm + smlen);"))
    status, text = hostile(toys, "host", "toy/far")
    assert status == 1 and re.search(r"crypto_sign_open at \S*toy.c:\d+: .*SIGSEGV", text), text


@full
def test_a_fault_on_a_core_names_its_line(toys):
    folder = toys.add("toy/trap")
    rewrite(folder, (LENGTH_TEST, f"if (smlen == 1) __builtin_trap();\n{LENGTH_TEST}"))
    status, text = hostile(toys, "mps2-an386", "toy/trap")
    line = (folder / "toy.c").read_text().partition("__builtin_trap")[0].count("\n") + 1
    assert status == 1 and f"toy.c:{line}: a signed message cut to 1 bytes" in text, text


@full
def test_an_endless_loop_is_a_finding(toys):
    rewrite(toys.add("toy/endless"), (LENGTH_TEST, f"if (smlen == 1) for (;;) {{}}\n{LENGTH_TEST}"))
    status, text = hostile(toys, "host", "--timeout", "3", "toy/endless")
    assert status == 1 and "no end in the group `lengths`" in text, text


@pytest.mark.parametrize(
    ("platform", "label"), family_cases("", lambda each: cost_of(each) <= 1500, {"meds13220/opt"})
)
def test_our_implementations_pass(platform, label):
    check("ct", "--check", "hostile", "-p", platform, label)
