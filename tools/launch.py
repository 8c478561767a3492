"""The installed entry point.

firmware/, host_sim/ and tools/ lie side by side, in a checkout and inside the installed package
alike. Putting their parent on the path lets them use the same imports in both, and on
MicroPython, while nothing called `tools` lands in site-packages.
"""

import sys
from pathlib import Path


def main() -> int:
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    from tools import cli

    return cli.main(sys.argv[1:])
