"""Runs a job of tools/bench/on_board in a fresh interpreter, with a scratch folder as its `/`."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import mpy_cross
from mpremote.transport import TransportExecError
from mpremote.transport_serial import SerialTransport

from tools.bench.interpreters import ROOT, run_micropython, run_wasm
from tools.board import build
from tools.common.errors import UserError

_PACKAGE = "tools/bench/on_board"
_START = """
sys.path[:] = ["/bench", "/game"]
from tools.bench.on_board.{job} import run
slices = run(*{arguments!r})
"""
_FINISH = "for _ in slices: pass"
_MOUNT_FOLDER = """
import sys, vfs
root = vfs.VfsPosix(sys.argv[-1])
vfs.umount("/")
vfs.mount(root, "/")
"""
# With the flash unmounted, nothing can reach the player's files. The next reset mounts it again.
_MOUNT_PC = """
import sys, vfs
vfs.umount("/")
vfs.mount(RemoteFS(RemoteCommand()), "/")
"""
_SILENCE_SECONDS = 900
# The game survives a full heap, but says so. What was measured then is not the whole game.
_OUT_OF_MEMORY = (b"MemoryError", b"there is no memory")


class OutOfMemoryError(Exception):
    """A job did not fit the board's heap. The board is ready for the next."""


def compile_all(folder: Path) -> None:
    """Writes the firmware and the jobs as bytecode."""
    build.compile_firmware(folder / "game")
    (folder / "bench" / _PACKAGE).mkdir(parents=True)
    for source in (ROOT / _PACKAGE).glob("*.py"):
        target = folder / "bench" / _PACKAGE / f"{source.stem}.mpy"
        arguments = ("-s", source.name, "-o", str(target), str(source))
        if mpy_cross.run(*arguments).wait():
            raise UserError(f"{source} does not compile.")


class Machine:
    """Somewhere that MicroPython runs."""

    def __init__(self, compiled: Path) -> None:
        self._compiled = compiled

    def run(self, job: str, *arguments: object) -> list[Any]:
        """The job's results. The arguments must be literals."""
        with tempfile.TemporaryDirectory() as folder:
            root = shutil.copytree(self._compiled, Path(folder) / "root")
            output = self._execute(root, _START.format(job=job, arguments=arguments))
        return [json.loads(line) for line in output.splitlines() if line.startswith(("{", "["))]

    def _execute(self, root: Path, start: str) -> str:
        raise NotImplementedError


class Unix(Machine):
    def __init__(self, compiled: Path, micropython: Path) -> None:
        super().__init__(compiled)
        self._micropython = micropython

    def _execute(self, root: Path, start: str) -> str:
        code = _MOUNT_FOLDER + start + _FINISH
        return run_micropython(self._micropython, "-c", code, root, timeout=None)


class Wasm(Machine):
    def __init__(self, compiled: Path, runtime: Path) -> None:
        super().__init__(compiled)
        self._runtime = runtime

    def _execute(self, root: Path, start: str) -> str:
        script = root / "start.py"
        script.write_text(_MOUNT_FOLDER + start)
        return run_wasm(self._runtime, script, root, timeout=None)


class Board(Machine):
    def __init__(self, compiled: Path, board: SerialTransport) -> None:
        super().__init__(compiled)
        self._board = board

    def _execute(self, root: Path, start: str) -> str:
        board = self._board
        board.mount_local(str(root))
        output, error = board.exec_raw(_MOUNT_PC + start + _FINISH, timeout=_SILENCE_SECONDS)
        board.umount_local()
        board.enter_raw_repl(soft_reset=True)  # brings back the flash and the real `machine`
        if any(sign in output + error for sign in _OUT_OF_MEMORY):
            raise OutOfMemoryError
        if error:
            raise TransportExecError(output, error.decode())
        return str(output.decode())
