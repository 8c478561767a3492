"""Run the unchanged firmware on simulated hardware.

It opens a window, or uses the terminal where there is no display.
Arrows or WASD steer, Space is A, Backspace is B, H shows the other keys.
With two players, it is arrows against WASD, or two gamepads.
"""

import argparse
import math
import os
import random
import sys
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path

from host_sim.cpython.runtime import Runtime, load_firmware
from host_sim.frontends import headless, live, pictures
from host_sim.frontends.handheld import Pose
from host_sim.portable.board import Board
from host_sim.portable.frames import as_text
from host_sim.portable.script import ScriptError, parse_script
from host_sim.portable.simulator import Simulator
from tools.deck_file import read_deck_file
from tools.errors import UserError

_SEEDS = 2**30
_AFTER_SCRIPT_MS = 1000
_SECOND_STICK = {"stick2": {"x": 34, "y": 35}}  # so that two can play on the usual board


def add_arguments(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--terminal", action="store_true", help="play in the terminal")
    where.add_argument(
        "--headless", action="store_true", help="run at full speed and print how it ended"
    )
    add = parser.add_argument
    modes = [mode.name for mode in load_firmware("snake.rules.modes").MODES]
    add("--mode", choices=modes, metavar="NAME", help=f"start a game of {', '.join(modes)}")
    add("--autopilot", action="store_true", help="start a game with the machine steering")
    add("--seconds", type=_seconds, metavar="N", help="stop after N seconds of the board's time")
    add("--seed", type=_seed, metavar="N", help="fix where the food appears")
    add("--script", type=Path, metavar="FILE", help="play timed inputs, such as `500 a`, `900 up`")
    add(
        "--config",
        type=Path,
        metavar="FILE",
        help="simulate the board that this deck.json describes",
    )
    add("--png", type=Path, metavar="FILE", help="save the last frame (implies --headless)")
    add("--gif", type=Path, metavar="FILE", help="save the whole run (implies --headless)")


def run(args: argparse.Namespace) -> int:
    if args.terminal and (args.png or args.gif):
        raise UserError("--png and --gif are made in a headless run. Leave out --terminal.")
    if args.headless or args.png or args.gif:
        return _run_headless(args)
    if _run_live(args):
        return 0
    if args.script:
        print("There is no display and no terminal, so the script runs headless.")
    elif args.mode or args.autopilot:
        print("There is no display and no terminal, so the game runs headless.")
    else:
        print("There is no display and no terminal, so here is a short scripted game.")
        args.script = headless.DEMO_SCRIPT
    return _run_headless(args)


def _run_live(args: argparse.Namespace) -> bool:
    """Returns False if there is nowhere to play."""
    sim, _ = _power_on(args, headless.DEMO_SEED if args.script else random.randrange(_SEEDS))
    with ExitStack() as stack:
        for opener in (_terminal,) if args.terminal else (_window, _terminal):
            try:
                frontend = stack.enter_context(opener(sim))
            except live.Unavailable as error:
                if args.terminal:
                    raise UserError(
                        f"--terminal cannot be used: {error}. Use --headless instead."
                    ) from error
            else:
                live.play(sim, frontend, _milliseconds(args.seconds))
                return True
    return False


def _window(sim: Simulator) -> AbstractContextManager[live.Frontend]:
    if not _may_have_display():
        raise live.Unavailable("there is no display")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from host_sim.frontends.window import open_window

    return open_window(sim)


def _terminal(sim: Simulator) -> AbstractContextManager[live.Frontend]:
    from host_sim.frontends.terminal import open_terminal

    return open_terminal(sim)


def _may_have_display() -> bool:
    if any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")):
        return True
    return sys.platform in ("win32", "darwin") and "SSH_CONNECTION" not in os.environ


def _run_headless(args: argparse.Namespace) -> int:
    for path in (args.png, args.gif):
        if path and not path.parent.is_dir():
            raise UserError(f"Cannot write {path}: there is no folder {path.parent}. Create it.")
    sim, script_ms = _power_on(args, headless.DEMO_SEED)
    film = pictures.Film() if args.gif else None
    headless.play(sim, _milliseconds(args.seconds) or script_ms + _AFTER_SCRIPT_MS, film)
    print(as_text(sim.board.frame()))
    print(headless.summary(sim))
    if args.png:
        _save(args.png, pictures.png(Pose.of(sim)))
    if film:
        _save(args.gif, film.gif())
    if sim.state == "stopped":
        raise UserError("The firmware stopped. Mend the exception that it printed above.")
    return 0


def _power_on(args: argparse.Namespace, usual_seed: int) -> tuple[Simulator, int]:
    """Returns the simulator with its script scheduled, and the time of the script's last input."""
    try:
        text = args.script.read_text(encoding="utf-8-sig") if args.script else ""
        events = parse_script(text, str(args.script))
    except OSError as error:
        raise UserError(f"Cannot read {args.script}: {error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        raise UserError(f"{args.script} is not plain text. Save it as UTF-8.") from error
    except ScriptError as error:
        raise UserError(str(error)) from error
    if args.config:
        _, config = read_deck_file(args.config)
    else:
        config = load_firmware("deck.config").resolve(_SECOND_STICK, "ESP32")
    seed = usual_seed if args.seed is None else args.seed
    sim = Simulator(Runtime(), seed, Board(config), config)
    if args.mode or args.autopilot:
        sim.app.start(args.mode or "classic", args.autopilot)
    sim.schedule(events)
    return sim, max((event[0] for event in events), default=0)


def _save(path: Path, picture: bytes) -> None:
    try:
        path.write_bytes(picture)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Choose another file.") from error


def _milliseconds(seconds: float | None) -> int | None:
    return None if seconds is None else max(1, round(seconds * 1000))


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) * 1000 < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"give a number above 0, such as 2.5, not {text!r}")


def _seed(text: str) -> int:
    if text.isdecimal() and int(text) < _SEEDS:
        return int(text)
    raise argparse.ArgumentTypeError(f"give a whole number from 0 to {_SEEDS - 1}, not {text!r}")
