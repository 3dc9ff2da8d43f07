#!/usr/bin/env python3
"""The same as `pqcortex convert`."""

from mupq.launch import launch

if __name__ == "__main__":
    launch("convert")
