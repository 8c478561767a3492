"""Finds real MicroPython to run on the PC. `python -m tools.toolchain` installs it if need be."""

import asyncio
import shutil
import subprocess
import sys
from pathlib import Path

from tools.common.errors import UserError
from tools.firmware import MICROPYTHON

_PREFIX = Path(sys.prefix) / "micropython"
_INSTALL_SECONDS = 120
_PROBE = """
import sys
from framebuf import FrameBuffer
from micropython import heap_lock
from vfs import VfsFat, VfsLfs2
print("%d.%d." % sys.implementation.version[:2], end="")
"""


def find_micropython() -> Path | None:
    """A MicroPython that has all the tests need: the one on PATH, or else our own."""
    for found in shutil.which("micropython"), shutil.which("micropython", path=_PREFIX / "bin"):
        if found and _is_usable(found):
            return Path(found)
    return None


def _is_usable(program: str) -> bool:
    try:
        probe = subprocess.run([program, "-c", _PROBE], capture_output=True, check=True, timeout=30)
    except (OSError, subprocess.SubprocessError):
        return False
    return probe.stdout.decode(errors="replace") == MICROPYTHON.rstrip("0123456789")


async def install_package(spec: str, prefix: Path) -> None:
    """Installs a package of conda-forge, with what it needs, in a folder of its own."""
    import rattler

    packages = await rattler.solve(
        ["conda-forge"], [spec], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(packages, prefix, show_progress=False)


def obtain_micropython() -> Path:
    """Finds one, or else installs one."""
    if found := find_micropython():
        return found
    if sys.platform == "win32":
        raise UserError("MicroPython's unix port does not run on Windows. It does under WSL.")
    print(f"Installing MicroPython {MICROPYTHON} into {_PREFIX}", file=sys.stderr)
    try:
        installing = install_package(f"micropython=={MICROPYTHON}", _PREFIX)
        asyncio.run(asyncio.wait_for(installing, _INSTALL_SECONDS))
    except TimeoutError:
        problem = "the download takes too long. Is this PC offline?"
    except ModuleNotFoundError:
        # A bare `pip` may belong to another Python.
        problem = (
            f"its installer is missing. Run `{sys.executable} -m pip install py-rattler`, "
            "and try again."
        )
    except Exception as error:  # rattler's errors share no narrower base class.
        problem = str(error).strip()
    else:
        if found := find_micropython():
            return found
        problem = "the installed program does not run here"
    raise UserError(
        f"No MicroPython could be installed: {problem}\n"
        f"To use your own, put the unix port of MicroPython {MICROPYTHON} on PATH."
    )


def main() -> None:
    try:
        obtain_micropython()
    except UserError as error:
        print(f"{error}\nThe tests that need it will skip.")


if __name__ == "__main__":
    main()
