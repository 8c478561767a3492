"""Tries the firmware on the PC, so that a typo in an edit is not first seen in a browser."""

from collections.abc import Iterator
from contextlib import contextmanager

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import Runtime, usual_config
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.simulator import Simulator
from tools.common.files import walk


def try_firmware() -> None:
    """Imports every module, also those that the game loads on demand, and boots the game."""
    runtime = Runtime()
    load = runtime.boot(fake_modules(Board(), 0, runtime.files))
    for path in walk(FIRMWARE):
        parts = path.relative_to(FIRMWARE).with_suffix("").parts
        if path.suffix == ".py" and parts != ("main",) and all(map(str.isidentifier, parts)):
            with _raising_only_typos():
                load(".".join(parts).removesuffix(".__init__"))
    config = usual_config()
    with _raising_only_typos():
        Simulator(runtime, 0, Board(config), config)


@contextmanager
def _raising_only_typos() -> Iterator[None]:
    """Any other error may come of a part of MicroPython that the browser has and the PC lacks."""
    try:
        yield
    except (SyntaxError, NameError):
        raise
    except ImportError as error:
        if error.name and (FIRMWARE / error.name.partition(".")[0]).is_dir():
            raise
    except Exception:
        return
