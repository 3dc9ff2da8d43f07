#!/usr/bin/env python3
"""The same as `pqcortex listen`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    from mupq.launch import launch

    launch("listen")
