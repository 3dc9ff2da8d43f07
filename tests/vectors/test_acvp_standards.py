"""Every implementation of the standards passes ACVP files of the older and the newer shape.

The files are made from seeds by `ref`'s internal functions. Their digests are those of the same
files as the Python packages kyber-py 1.2.0, dilithium-py 1.5.1 and slh-dsa 0.2.5 make them.
"""

import functools
import hashlib
import struct
import tempfile
from pathlib import Path

import pytest

from mupq.runners import Image
from mupq.runners.job import Job
from mupq.targets.build import Configuration, describe, make_copies
from mupq.targets.platforms import PLATFORMS
from mupq.vectors.acvp.cases import Call, Form
from support.acvp import standard_files, text_of
from support.families import family_cases, pqcortex
from support.firmware import EXTENDED, require_extension, run_image

DIGESTS = {
    "ML-KEM-512": "7030772ea8200a60330e620e6d15d9847754c3f8accc5d71db31421c9119bfce",
    "ML-KEM-768": "5136a4be4cb33201fce0cec628e2304d368172aaea181326f85a02563da67953",
    "ML-KEM-1024": "e5ee286dbf370304ab120c62771c0d1daac5325a01b41b4becf64462cb95ff60",
    "ML-DSA-44": "9df52d748cc45bcdfd2bdf7f27b4be5af60d2a452afff44624f5665017bc329f",
    "ML-DSA-65": "8e23c83c449044ad6b25d1fdb560de5fbcc80e21a5060145c03f837ba56eb23a",
    "ML-DSA-87": "f5863ba6667af9be1344987e9e9f17217ed31b08b64ecfebb53e9c56cb5bb156",
    "SLH-DSA-SHA2-128f": "5514946a818de3d7bc3fef5f2b7140b9932f069a5fb714d9725bbf8e0e316d19",
    "SLH-DSA-SHAKE-128f": "a949266f2cbb3689335a316e9a6e8117b7dd7f185c679503a95eb5dc9ac34c9e",
}
SETS = {name.lower(): name for name in DIGESTS}


class Reference:
    """Asks the host's build of `ref`, through the program in harness/acvp/."""

    def __init__(self, name, folder):
        primitive = "crypto_kem" if name.startswith("ML-KEM") else "crypto_sign"
        build = describe(Configuration(PLATFORMS["host"]))
        make_copies(build, [build.directory / primitive / name.lower() / "ref/acvp.elf"], folder)
        self.image = Image(build, folder / "acvp.elf")

    def outputs(self, call, pk=b"", sk=b"", random=b"", ct=b"", message=b""):
        request = struct.pack("<3I", call, Form.INTERNAL, 0)
        for each in (pk, sk, random, ct, message, b"", b""):
            request += struct.pack("<I", len(each)) + each + bytes(-len(each) % 4)
        lines = run_image(self.image, Job([(bytes(48), request)]), 60).lines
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
    with tempfile.TemporaryDirectory() as folder:
        text = text_of(standard_files(Reference(name, Path(folder)), name))
    assert hashlib.sha256(text.encode()).hexdigest() == DIGESTS[name]
    return text


@pytest.mark.parametrize(("platform", "label"), family_cases(tuple(SETS)))
def test_the_files_pass(tmp_path, platform, label):
    if label.partition("/")[2] in EXTENDED:
        require_extension(platform, label.partition("/")[2])
    name = SETS[label.partition("/")[0]]
    path = tmp_path / "internalProjection.json"
    path.write_text(file_of(name))
    output = pqcortex("testvectors", "-p", platform, "--kat", path, label)
    assert output.returncode == 0, output.stdout + output.stderr
    total = file_of(name).count('"tcId"')
    wrong_lengths = 1 if name.startswith("ML-KEM") else 0
    assert f": {total - wrong_lengths} of {total} tests passed" in output.stdout
