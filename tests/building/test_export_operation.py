"""`pqcortex export --operation`: a folder with one operation, and nothing of the others."""

import re

import pytest

from mupq.export import cutting
from mupq.footprint.elf import linked_sizes
from mupq.footprint.measuring import linked_alone
from mupq.targets.build import Configuration, describe
from mupq.targets.platforms import PLATFORMS
from mupq.targets.selection import select
from support.exports import export, shell, succeeded

ENTRIES = {
    "keypair": r"crypto_(sign|kem)_keypair",
    "sign": "crypto_sign",
    "verify": "crypto_sign_open",
    "encaps": "crypto_kem_enc",
    "decaps": "crypto_kem_dec",
}


def test_a_comment_goes_only_with_all_that_it_describes():
    text = b"a\n\n/* one */\nb\nc\n\n/* two\n */\nd\n\n#if X\ne\n#endif\n"
    assert cutting.without_lines(text, [range(4, 5), range(9, 10), range(11, 13)]) == (
        b"a\n\n/* one */\nc\n\n#if X\n#endif\n"
    )


@pytest.mark.full
@pytest.mark.parametrize(
    ("platform", "label", "operation"),
    [
        *(("mps2-an386", "ml-dsa-44/m4fstack", each) for each in ("keypair", "sign", "verify")),
        *(("mps2-an386", "ml-kem-512/m4fspeed", each) for each in ("keypair", "encaps", "decaps")),
        ("microbit", "ml-dsa-44/opt", "verify"),
        ("mps2-an386", "slh-dsa-sha2-128f/m4f", "verify"),
        ("mps2-an386", "ov-Ip-pkc/m4f", "verify"),
        ("mps2-an386", "meds13220/m4fspeed", "verify"),
        ("mps2-an386", "bikel1/m4f", "decaps"),
        ("host", "slh-dsa-shake-128f/opt", "sign"),
    ],
)
def test_an_operation_stands_alone_and_its_example_can_fail(platform, label, operation, tmp_path):
    succeeded(export("-p", platform, "--operation", operation, label, tmp_path))
    # Without --gc-sections, a call that is left over to anything missing fails to link.
    run = "make run 'CFLAGS=-O1 -Wall -Wextra -Werror'"
    assert "known answer matched" in succeeded(shell(run, tmp_path))

    nm = "nm" if platform == "host" else "arm-none-eabi-nm"
    symbols = succeeded(shell(f"{nm} build/*.a", tmp_path))
    api = (tmp_path / "src/api.h").read_text()
    for name, entry in ENTRIES.items():
        assert bool(re.search(rf"\bint {entry}\(", api)) == (name == operation)
        assert bool(re.search(rf" T \w*{entry}\n", symbols)) == (name == operation)
    assert ("randombytes" in symbols) == (operation not in ("verify", "decaps"))

    answer = tmp_path / "example/known_answer.h"
    answer.write_text(answer.read_text().replace("{\n    0x", "{\n    1 ^ 0x"))
    output = shell(run, tmp_path)
    assert output.returncode != 0
    assert "FAILED" in output.stdout


@pytest.mark.full
def test_the_example_notices_a_verifier_that_accepts_anything(tmp_path):
    succeeded(export("-p", "host", "--operation", "verify", "ml-dsa-44/opt", tmp_path))
    source = tmp_path / "common/signed_message.h"
    source.write_text(source.read_text().replace("pk) != 0)", "pk) > 0)"))
    assert "FAILED: a changed signature" in shell("make run CFLAGS=-O1", tmp_path).stdout


@pytest.mark.full
@pytest.mark.parametrize(
    ("platform", "label", "opt", "keccak"),
    [
        ("mps2-an386", "ml-dsa-44/m4fstack", "speed", "unrolled"),
        ("mps2-an386", "ml-dsa-44/m4fstack", "size", "compact"),
        ("microbit", "ml-dsa-44/opt", "size", "unrolled"),
    ],
)
def test_it_links_to_the_size_that_footprint_gives(platform, label, opt, keccak, tmp_path):
    options = ("-p", platform, "-o", opt, "--keccak", keccak, "--operation", "verify")
    succeeded(export(*options, label, tmp_path))
    # footprint counts the function that makes the call, too.
    (tmp_path / "call.c").write_text(
        '#include "api.h"\n'
        "int call(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk) {\n"
        "    return crypto_sign_open(m, mlen, sm, smlen, pk);\n}\n"
    )
    (tmp_path / "call.mk").write_text(
        "call.elf: build/call.c.o $(LIBRARY)\n"
        "\t$(CC) $(ARCH_FLAGS) -nostartfiles -Wl,--gc-sections,--entry=call $^ -o $@\n"
    )
    succeeded(shell("make -f Makefile -f call.mk call.elf", tmp_path))
    build = describe(Configuration(PLATFORMS[platform], opt, keccak=keccak))
    expected, _ = linked_alone(select([build], [label])[0], "verify")
    linked = linked_sizes(tmp_path / "call.elf")
    assert linked.static == expected.static
    # The compiler may inline a function that has lost callers.
    assert linked.flash == pytest.approx(expected.flash, rel=0.02)
