"""A folder of toy schemes, made from toy/, and the scripts run on it as a user would."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from mupq import ROOT

HEED_RANDOMBYTES = (
    r"    randombytes\((\w+), (\w+)\);",
    r"    if (randombytes(\1, \2)) { memset(\1, 0, \2); return -1; }",
)
"""For re.sub: makes a toy fail when randombytes does, as the check `hostile` asks."""


def after_signing(statements):
    return f"#define AFTER_SIGNING do {{ {statements} }} while (0)\n"


ENDLESS_LOOP = after_signing("for (;;) {}")


class Toys:
    def __init__(self, folder, build_dir):
        self.root = folder / "schemes"
        self.results = folder / "results"
        self.folder = folder
        self.build_dir = build_dir

    def add(self, label, planted="", root="."):
        """Make or rewrite SCHEME/IMPL, with `planted` as its planted.h."""
        return self._add("toy", self.root / root / "crypto_sign" / label, planted)

    def add_kem(self, label, planted="", root="."):
        return self._add("toy_kem", self.root / root / "crypto_kem" / label, planted)

    def add_ml_kem(self, label, planted=""):
        return self._add("toy_ml_kem", self.root / "crypto_kem" / label, planted)

    def add_ml_dsa(self, label, planted=""):
        return self._add("toy_ml_dsa", self.root / "crypto_sign" / label, planted)

    def _add(self, toy, folder, planted):
        if not folder.exists():
            shutil.copytree(Path(__file__).parent / toy, folder)
        (folder / "planted.h").write_text(planted)
        return folder

    def output_of(self, host_image):
        return subprocess.run([host_image], capture_output=True, text=True, timeout=60).stdout

    def write(self, path, text):
        file = self.root / "crypto_sign" / path
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)

    def command(self, name, *arguments):
        command = [sys.executable, "-m", "mupq", name, "--scheme-dir", self.root, *arguments]
        if name != "list":
            command += ["--build-dir", self.build_dir]
        if name == "bench":
            command += ["--results-dir", self.results]
        return [str(word) for word in command]

    def run(self, name, *arguments):
        command = self.command(name, *arguments)
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)

    def tool(self, name, *arguments):
        """Run a command that selects no schemes."""
        command = [sys.executable, "-m", "mupq", name, *map(str, arguments)]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)

    def stored(self):
        return sorted(self.results.rglob("*.json"))


def verdict(output, label):
    """An implementation's line of a script's output, with the indented lines under it."""
    lines = output.stdout.splitlines()
    start = label.replace("/", " - ") + " "
    first = next((n for n, line in enumerate(lines) if line.startswith(start)), None)
    assert first is not None, output.stdout + output.stderr
    last = next(n for n in range(first + 1, len(lines)) if not lines[n].startswith("    "))
    return "\n".join(lines[first:last]).removeprefix(start)


def answers(count):
    """A known-answer record of the toy, worked out with no code of the firmware's."""
    seed, message = bytes([count]) * 48, bytes(range(11 * count))
    state = bytes(a ^ b for a, b in zip(_keystream(bytes(48), 48), seed, strict=True))
    sk = _keystream(state, 32)
    pk = hashlib.shake_256(sk).digest(32)
    sm = hashlib.shake_256(pk + message).digest(32) + message
    inputs = {"count": count, "seed": seed, "mlen": len(message), "msg": message}
    return {**inputs, "pk": pk, "sk": sk, "smlen": len(sm), "sm": sm}


def kem_answers(count, seed=None):
    """The same for the toy KEM. The DRBG renews its state after each call."""
    seed = seed or bytes([count]) * 48
    state = bytes(a ^ b for a, b in zip(_keystream(bytes(48), 48), seed, strict=True))
    drawn = _keystream(state, 32 + 48)
    sk, ct = drawn[:32], _keystream(drawn[32:], 40)
    pk = hashlib.shake_256(sk).digest(32)
    ss = hashlib.shake_256(pk + ct).digest(16)
    return {"count": count, "seed": seed, "pk": pk, "sk": sk, "ct": ct, "ss": ss}


def rsp(records):
    def spell(value):
        return value.hex().upper() if isinstance(value, bytes) else value

    return "\n".join(
        "".join(f"{field} = {spell(value)}\n" for field, value in record.items())
        for record in records
    )


def _keystream(state, length):
    """What CTR_DRBG draws from a state of key and counter."""
    counter = (int.from_bytes(state[32:]) + 1).to_bytes(16)
    return Cipher(algorithms.AES(state[:32]), modes.CTR(counter)).encryptor().update(bytes(length))
