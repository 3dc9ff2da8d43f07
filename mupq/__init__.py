"""The host side of pqcortex: select, build, run, parse, store, report."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
"""The source tree, which holds the Makefile."""
