#!/usr/bin/env python3
"""The same as `pqcortex build`."""

from mupq.launch import launch

if __name__ == "__main__":
    launch("build")
