#!/usr/bin/env python3
"""The same as `pqcortex testvectors`."""

from mupq.launch import launch

if __name__ == "__main__":
    launch("testvectors")
