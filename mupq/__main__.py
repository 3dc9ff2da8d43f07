import sys

from mupq.cli import main

sys.exit(main())
