"""Finds the functions to watch in an image's symbol table."""

import re
from dataclasses import dataclass
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from mupq.errors import Failure

_ISA_OF_MACHINE = {"EM_ARM": "thumb", "EM_AARCH64": "aarch64"}

# How the names of the common SHA-3, SHAKE, Keccak, SHA-2 and AES functions start.
_HASHING = re.compile(
    r"c?shake|sha3_|KeccakF1600|keccak|sha(224|256|384|512)(_|\.|$)|aes(128|192|256)_"
)


@dataclass(frozen=True)
class Symbols:
    """The code symbols of an image. Static functions can share a name."""

    elf: Path
    isa: str
    addresses: dict[str, set[int]]

    def address_of(self, name: str) -> int:
        found = self.addresses.get(name, set())
        if not found:
            raise Failure(f"{self.elf} has no function {name!r}; it may have been inlined")
        if len(found) > 1:
            raise Failure(f"{self.elf} has {len(found)} functions named {name!r}")
        return min(found)

    def hashing_addresses(self) -> list[int]:
        names = filter(_HASHING.match, self.addresses)
        return sorted({address for name in names for address in self.addresses[name]})


def read_symbols(elf: Path) -> Symbols:
    try:
        with elf.open("rb") as stream:
            return _symbols(elf, ELFFile(stream))
    except (OSError, ELFError) as error:
        raise Failure(f"cannot read {elf} as an ELF image: {error}") from error


def _symbols(elf: Path, image: ELFFile) -> Symbols:
    machine = image["e_machine"]
    if machine not in _ISA_OF_MACHINE:
        raise Failure(f"{elf} is built for {machine}, not for Thumb-2 or AArch64")
    table = image.get_section_by_name(".symtab")
    if not isinstance(table, SymbolTableSection):
        raise Failure(f"{elf} is stripped: it has no symbol table")
    code_sections = {
        index
        for index, section in enumerate(image.iter_sections())
        if section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR
    }
    addresses: dict[str, set[int]] = {}
    for symbol in table.iter_symbols():
        # Assembly without a .type directive leaves its functions untyped.
        is_code = symbol["st_info"]["type"] in ("STT_FUNC", "STT_NOTYPE")
        if is_code and symbol["st_shndx"] in code_sections:
            # Bit 0 marks Thumb code, and is no part of the address.
            addresses.setdefault(symbol.name, set()).add(symbol["st_value"] & ~1)
    return Symbols(elf, _ISA_OF_MACHINE[machine], addresses)
