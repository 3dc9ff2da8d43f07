"""Compiles the C parts of this runner, once for each state of their sources."""

import hashlib
import tempfile
from collections.abc import Sequence
from pathlib import Path

from mupq.base import process
from mupq.base.errors import Failure
from mupq.base.places import make_build_folder

_SECONDS = 300
_COMPILE = ("cc", "-std=gnu11", "-O2", "-Wall", "-Wextra", "-Werror")
_FOR_ROM = (
    *("-ffreestanding", "-fno-pic", "-mcmodel=kernel", "-mno-red-zone", "-mgeneral-regs-only"),
    *("-fno-stack-protector", "-fcf-protection=none", "-nostdlib", "-static"),
    "-Wl,-T,rom.ld,--oformat=binary,--build-id=none,-z,noexecstack",
)


def rom(cache: Path) -> Path:
    """The boot ROM, which holds the kernel."""
    return _build("kernel", _FOR_ROM, cache)


def tracer(cache: Path) -> Path:
    """The shared library that follows a run from inside Bochs."""
    return _build("tracer", ("-shared", "-fPIC"), cache)


def _build(name: str, flags: Sequence[str], cache: Path) -> Path:
    folder = Path(__file__).parent / name
    sources = {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
    command = [*_COMPILE, *flags, *(each for each in sources if each.endswith((".c", ".S")))]
    digest = hashlib.sha256(repr((command, sources)).encode()).hexdigest()
    product = cache / f"{name}-{digest[:16]}"
    if not product.exists():
        make_build_folder(cache)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            output = Path(scratch) / name
            compiled = process.execute([*command, "-o", str(output)], _SECONDS, cwd=folder)
            if compiled.status != 0:
                raise Failure(f"the {name} for Bochs does not compile:\n{compiled.stderr.strip()}")
            output.replace(product)
    return product
