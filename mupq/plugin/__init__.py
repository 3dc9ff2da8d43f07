"""Exact instruction counts of functions in an emulated image, taken by a QEMU plugin.

A count runs from a function's first instruction to its return, callees and tail calls included.
Instructions that an IT block skips count too. A counted function must not take interrupts or
touch devices: a handler would be included, and from version 8.2 QEMU starts a block again after
a device access, which counts part of it twice.
"""

from mupq.plugin.counter import Counter
from mupq.plugin.report import Region

__all__ = ["Counter", "Region"]
