"""Finds real MicroPython for the tests. `python -m tools.toolchain` installs it if need be."""

import asyncio
import shutil
import subprocess
import sys
from pathlib import Path

_RELEASE = "1.29.0"
_PREFIX = Path(sys.prefix) / "micropython"
_PROBE = """
import sys
from framebuf import FrameBuffer
from micropython import heap_lock
from vfs import VfsFat, VfsLfs2
assert sys.implementation.version >= (1, 23)
"""


def find_micropython() -> Path | None:
    """A MicroPython that has all the tests need: the one on PATH, or else our own."""
    for found in shutil.which("micropython"), shutil.which("micropython", path=_PREFIX / "bin"):
        if found and _is_usable(found):
            return Path(found)
    return None


def _is_usable(program: str) -> bool:
    try:
        subprocess.run([program, "-c", _PROBE], capture_output=True, check=True, timeout=30)
    except (OSError, subprocess.SubprocessError):
        return False
    return True


async def _install() -> None:
    import rattler

    packages = await rattler.solve(
        ["conda-forge"],
        [f"micropython=={_RELEASE}"],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(packages, _PREFIX, show_progress=False)


def main() -> None:
    if find_micropython():
        return
    print(f"Installing MicroPython {_RELEASE} into {_PREFIX}", flush=True)
    try:
        asyncio.run(_install())
    except Exception as error:  # rattler's errors share no narrower base class.
        problem = str(error).strip()
    else:
        if find_micropython():
            return
        problem = "the installed program does not run here"
    print(
        f"No MicroPython could be installed: {problem}\n"
        "The tests that need it will skip. To run them, put MicroPython's unix port on PATH."
    )


if __name__ == "__main__":
    main()
