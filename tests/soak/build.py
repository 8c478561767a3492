"""What a soak runs: bytecode of the firmware and of the fake, and the size of the heap."""

import json
import runpy
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import mpy_cross

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import load_firmware
from host_sim.trial.heap import WIDTH_RATIO
from host_sim.virtual_board.flash_chip import BLOCK_SIZE, ERASED
from tools.board.build import compile_firmware

FLOOR_KB = 140  # of a board's heap, on which all must play from bytecode
# The pools of interned names that a board needs, and the fake has paid for: the first eight.
NAME_POOLS = 2550 * 11
_ROOM_FOR_THE_FAKE = 400 * 1024
_FLASH_BLOCKS = 512  # the 2 MB that a WROOM has for files
_CACHES = shutil.ignore_patterns("__pycache__")
_ROOT = Path(__file__).parents[2]
_ON_BOARD = Path(__file__).with_name("on_board")
_START = """
import sys, host_sim.trial.heap as heap
heap.set_aside(int(sys.argv[1]))
from tests.soak.on_board.agent import main
main(*sys.argv[1:])
"""


def heap_cap(board_kb):
    """The bytes of the 64-bit unix port that stand for so much heap on a board."""
    return int(board_kb * 1024 * WIDTH_RATIO) - NAME_POOLS


@dataclass
class Build:
    micropython: Path
    folder: Path
    cap: int = heap_cap(FLOOR_KB)

    def compile(self, firmware_as_source=False):
        """The fake is compiled too, or the compiler's leavings would break up the heap."""
        if firmware_as_source:
            shutil.copytree(FIRMWARE, self.folder / "firmware", ignore=_CACHES)
        else:
            compile_firmware(self.folder / "firmware")
        sources = [*(_ROOT / "host_sim/portable").rglob("*.py"), *_ON_BOARD.glob("*.py")]
        sources.append(_ROOT / "host_sim/virtual_board/flash_chip.py")
        sources += [_ROOT / "host_sim/trial" / name for name in ("flash.py", "heap.py")]
        for source in sources:
            name = source.relative_to(_ROOT)
            target = self.folder / "fake" / name.with_suffix(".mpy")
            target.parent.mkdir(parents=True, exist_ok=True)
            compiler = mpy_cross.run("-s", str(name), "-o", str(target), str(source))
            assert compiler.wait() == 0, name
        return self

    def new_flash(self, name, deck_json, wiring, games):
        image, extras = self.folder / f"{name}.flash", self.folder / name
        image.write_bytes(ERASED * BLOCK_SIZE * _FLASH_BLOCKS)
        Path(f"{image}.wiring").write_text(json.dumps(wiring))
        extras.mkdir(exist_ok=True)
        for path, source in games.items():
            (extras / "games" / path).parent.mkdir(parents=True, exist_ok=True)
            (extras / "games" / path).write_text(source)
        if deck_json:
            (extras / "deck.json").write_text(json.dumps(deck_json))
        filler = self._start(_ON_BOARD / "fill_flash.py", image, self.folder / "firmware", extras)
        output, _ = filler.communicate()
        assert filler.returncode == 0, output.decode()
        return image

    def start_agent(self, image, seed, first_tick, kept):
        size = f"heapsize={self.cap + _ROOM_FOR_THE_FAKE}"
        return self._start("-X", size, "-c", _START, self.cap, image, seed, first_tick, kept)

    def _start(self, *arguments):
        return subprocess.Popen(
            [self.micropython, *map(str, arguments)],
            cwd=self.folder,
            env={"MICROPYPATH": str(self.folder / "fake")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )


def scene_names():
    return set(load_firmware("snake.catalogue").SCENES) | {"own_game"}


MODES = {mode.name: mode for mode in runpy.run_path(FIRMWARE / "snake/rules/modes.py")["MODES"]}
LAST_LEVEL = len(list(FIRMWARE.glob("levels/*.txt")))
