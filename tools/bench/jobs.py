"""Runs code on real MicroPython: the unix port, the 32-bit WebAssembly build, or a board."""

import json
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mpremote.transport import TransportExecError
from mpremote.transport_serial import SerialTransport

from host_sim.cpython.filesystem import FIRMWARE
from tools.board import build, storage
from tools.board.scripts.install import GAME
from tools.common.errors import UserError

ROOT = FIRMWARE.parent
_PACKAGE = "tools/bench/on_board"
_START = """
sys.path[:] = ["/bench", "/game"]
from tools.bench.on_board.{module} import {job}
slices = {job}(*{arguments!r})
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
_JOB_SECONDS = 900
# The game survives a full heap, but says so. What was measured then is not the whole game.
_OUT_OF_MEMORY = (b"MemoryError", b"there is no memory")


class OutOfMemoryError(Exception):
    """A job did not fit the board's heap. The board is ready for the next."""


def run_micropython(micropython: Path, *arguments: object, timeout: float = 120) -> str:
    return _output_of([micropython, *arguments], timeout)


def run_wasm(runtime: Path, folders: dict[str, str], argv: list[str], timeout: float = 120) -> str:
    """Runs the script `argv[0]` under Node.js. `folders` maps its paths to the PC's, to be copied.

    This build collects garbage only while JavaScript has control. So a script leaves a generator
    in its global `slices`, which is run to its end: `gc.collect()` acts at the next `yield`.
    """
    path = ["/project", "/project/firmware"]
    job = {"runtime": str(runtime), "folders": folders, "path": path, "argv": argv}
    return _output_of(["node", Path(__file__).with_name("run_wasm.mjs"), json.dumps(job)], timeout)


def _output_of(command: list[object], timeout: float) -> str:
    try:
        result = subprocess.run(
            [str(part) for part in command],
            env={**os.environ, "MICROPYPATH": f"{ROOT}:{FIRMWARE}"},
            cwd=ROOT,
            capture_output=True,
            text=True,
            timeout=timeout,
        )
    except subprocess.TimeoutExpired as error:
        raise UserError(
            f"MicroPython did not finish in {timeout} s. Look for an endless loop in the firmware."
        ) from error
    if result.returncode:
        raise UserError(f"MicroPython stopped:\n{result.stdout[-2000:]}{result.stderr}".strip())
    return result.stdout


def compile_all(folder: Path, firmware: Path = FIRMWARE) -> None:
    """Writes a firmware and the jobs as bytecode, for a Machine."""
    build.compile_firmware(folder / "game", firmware)
    flashed = folder / "flashed"
    (flashed / "matrixdeck-snake").mkdir(parents=True)
    (flashed / "main.py").write_bytes(storage.LAUNCHER)
    (flashed / GAME[1:]).write_bytes(build.pack(build.compiled_files(firmware)))
    for source in (*(ROOT / _PACKAGE).glob("*.py"), ROOT / "host_sim/virtual_board/flash_chip.py"):
        target = folder / "bench" / source.relative_to(ROOT).with_suffix(".mpy")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(build.bytecode(source.name, source.read_bytes()))


@dataclass
class Machine:
    """Runs jobs on one compiled firmware: each in a fresh interpreter, with a scratch `/`."""

    compiled: Path

    def run(self, name: str, *arguments: object) -> dict[str, Any]:
        """The result of a job of on_board/, such as "moves.drawn". The arguments are literals."""
        module, job = name.split(".")
        with tempfile.TemporaryDirectory() as folder:
            root = shutil.copytree(self.compiled, Path(folder) / "root")
            output = self._execute(root, _START.format(module=module, job=job, arguments=arguments))
        (result,) = [line for line in output.splitlines() if line.startswith("{")]
        return dict(json.loads(result))

    def _execute(self, root: Path, start: str) -> str:
        raise NotImplementedError


@dataclass
class Unix(Machine):
    micropython: Path

    def _execute(self, root: Path, start: str) -> str:
        code = _MOUNT_FOLDER + start + _FINISH
        return run_micropython(self.micropython, "-c", code, root, timeout=_JOB_SECONDS)


@dataclass
class Wasm(Machine):
    runtime: Path

    def _execute(self, root: Path, start: str) -> str:
        (root / "start.py").write_text(_MOUNT_FOLDER + start)
        return run_wasm(
            self.runtime, {"/job": str(root)}, ["/job/start.py", "/job"], timeout=_JOB_SECONDS
        )


@dataclass
class Board(Machine):
    board: SerialTransport

    def _execute(self, root: Path, start: str) -> str:
        self.board.mount_local(str(root))
        output, error = self.board.exec_raw(_MOUNT_PC + start + _FINISH, _JOB_SECONDS)
        self.board.umount_local()
        self.board.enter_raw_repl(soft_reset=True)  # brings back the flash and the real `machine`
        if any(sign in output + error for sign in _OUT_OF_MEMORY):
            raise OutOfMemoryError
        if error:
            raise TransportExecError(output, error.decode())
        return str(output.decode())
