"""The instructions that Bochs 2.7 gets wrong. tests/emulator/ shows each of them to be so.

The result of GF2P8AFFINEQB and GF2P8AFFINEINVQB is complemented. Their last byte is a constant that
is added to the result, so Bochs is given a copy of the program with that byte complemented too. No
such change mends the others, and a program that holds one is refused.
"""

import functools
import re
import tempfile

from mupq.base import process
from mupq.base.errors import Failure

_OBJDUMP_SECONDS = 300

_COMPLEMENTED = re.compile(r"v?gf2p8affine(inv)?qb ")
_REFUSED = re.compile(
    r"(vgf2p8affine(inv)?qb|vpmultishiftqb) .*\{%k"
    r"|(vpcompress[bw]|vpexpand[bw]|vpsravq) "
    r"|vpbroadcastb +%[er].*\{%k\d\}$"
)
_FUNCTION = re.compile(r"([0-9a-f]+) <(.+)> \(File Offset: 0x([0-9a-f]+)\):")
_INSTRUCTION = re.compile(r" *([0-9a-f]+):\t([0-9a-f ]+)\t(.*?) *(#.*)?")


@functools.lru_cache(maxsize=8)
def corrected(program: bytes) -> bytes:
    """An ELF file that does in Bochs what this one does on a real CPU."""
    result = bytearray(program)
    function, to_offset = "", 0
    for line in _disassemble(program):
        if heading := _FUNCTION.fullmatch(line):
            function, to_offset = heading[2], int(heading[3], 16) - int(heading[1], 16)
        elif "\tv" in line or "\tgf" in line:
            found = _INSTRUCTION.fullmatch(line)
            if found and _REFUSED.match(found[3]):
                raise Failure(f"Bochs computes `{found[3]}` wrongly, and {function} uses it")
            if found and _COMPLEMENTED.match(found[3]):
                result[int(found[1], 16) + to_offset + len(found[2].split()) - 1] ^= 0xFF
    return bytes(result)


def _disassemble(program: bytes) -> list[str]:
    with tempfile.NamedTemporaryFile(prefix="pqcortex-") as file:
        file.write(program)
        file.flush()
        command = ["objdump", "--disassemble", "--file-offsets", "--insn-width=15", file.name]
        output = process.execute(command, _OBJDUMP_SECONDS)
    if output.status != 0:
        raise Failure(f"objdump cannot read the program: {output.stderr.strip()}")
    return output.lines
