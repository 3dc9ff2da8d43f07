"""How the scripts in the tree's root reach its environment. Any Python may import this module."""

import os
import sys
from typing import NoReturn

from mupq import ROOT


def launch(command: str) -> NoReturn:
    """Become `pqcortex COMMAND`, with this script's arguments."""
    python = ROOT / ".venv" / "bin" / "python"
    if not os.access(python, os.X_OK):
        sys.exit(f"The Python environment is not set up: run `make setup` in {ROOT}")
    # -P and PYTHONPATH: this tree's package, even where the current folder holds another `mupq`.
    arguments = [str(python), "-P", "-m", "mupq", command, *sys.argv[1:]]
    os.execve(python, arguments, {**os.environ, "PYTHONPATH": str(ROOT)})
