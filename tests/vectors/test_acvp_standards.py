"""Every implementation of the standards passes ACVP files of the older and the newer shape.

The files are made from seeds by `ref`'s internal functions. Their digests are those of the same
files as the Python packages kyber-py 1.2.0, dilithium-py 1.5.1 and slh-dsa 0.2.5 make them.
"""

import functools
import hashlib
import struct

import pytest

from mupq.vectors.acvp.cases import Call, Form
from support.acvp import standard_files, text_of
from support.families import check, family_cases
from support.firmware import run_firmware

DIGESTS = {
#DIGESTS
}
SETS = {name.lower(): name for name in DIGESTS}


class Reference:
    """Asks the host's build of `ref`, through the program in harness/acvp/."""

    def __init__(self, name):
        primitive = "crypto_kem" if name.startswith("ML-KEM") else "crypto_sign"
        self.program = f"{primitive}/{name.lower()}/ref/acvp.elf"

    def outputs(self, call, pk=b"", sk=b"", random=b"", ct=b"", message=b""):
        request = struct.pack("<3I", call, Form.INTERNAL, 0)
        for each in (pk, sk, random, ct, message, b"", b""):
            request += struct.pack("<I", len(each)) + each + bytes(-len(each) % 4)
        lines = run_firmware("host", self.program, [(bytes(48), request)]).lines
        return [bytes.fromhex(each) for each in lines[2 : lines.index("refused:") : 2]]

    def keypair(self, seed):
        return self.outputs(Call.KEYPAIR, random=seed)

    def encapsulate(self, pk, m):
        return self.outputs(Call.ENCAPSULATE, pk=pk, random=m)

    def decapsulate(self, sk, ct):
        return self.outputs(Call.DECAPSULATE, sk=sk, ct=ct)[0]

    def sign(self, sk, message, rnd):
        return self.outputs(Call.SIGN, sk=sk, random=rnd, message=message)[0]


@functools.cache
def file_of(name):
    text = text_of(standard_files(Reference(name), name))
    assert hashlib.sha256(text.encode()).hexdigest() == DIGESTS[name]
    return text


@pytest.mark.parametrize(("platform", "label"), family_cases(tuple(SETS)))
def test_the_files_pass(tmp_path, platform, label):
    name = SETS[label.partition("/")[0]]
    path = tmp_path / "internalProjection.json"
    path.write_text(file_of(name))
    said = check("testvectors", "-p", platform, "--kat", path, label)
    total = file_of(name).count('"tcId"')
    wrong_lengths = 1 if name.startswith("ML-KEM") else 0
    assert f": {total - wrong_lengths} of {total} tests passed" in said
