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

from host_sim.cpython.runtime import load_firmware
from host_sim.frontends import headless, live, pictures
from host_sim.frontends.handheld import Pose
from host_sim.portable.board import Board
from host_sim.portable.frames import as_text
from host_sim.portable.simulator import Simulator
from tools import sim_files
from tools.errors import UserError
from tools.user_files import ADDON_KINDS, read_addon, read_deck_file, read_script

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
    add("--level", type=Path, metavar="FILE", help="try this level at once; nothing is kept")
    add("--skin", type=Path, metavar="FILE", help="try this skin at once; nothing is kept")
    add("--data", type=Path, metavar="DIR", help="keep the board's files in DIR")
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
    if args.data and (args.level or args.skin):
        raise UserError("--level and --skin run on a board that keeps nothing. Leave out --data.")
    if args.level and args.mode not in (None, "levels"):
        raise UserError(f"--level is played in the levels mode. Leave out --mode {args.mode}.")
    args.trials = [read_addon(path, kind) for kind in ADDON_KINDS if (path := vars(args)[kind])]
    args.events = read_script(args.script) if args.script else []
    if args.headless or args.png or args.gif:
        return _run_headless(args)
    if (args.terminal or _may_have_display() or sys.stdout.isatty()) and _run_live(args):
        return 0
    if args.script:
        print("There is no display and no terminal, so the script runs headless.")
    elif _starts_a_game(args):
        print("There is no display and no terminal, so the game runs headless.")
    else:
        print("There is no display and no terminal, so here is a short scripted game.")
        args.events = read_script(headless.DEMO_SCRIPT)
    return _run_headless(args)


def _run_live(args: argparse.Namespace) -> bool:
    """Returns False if there is nowhere to play."""
    seed = headless.DEMO_SEED if args.script else random.randrange(_SEEDS)
    sim = _power_on(args, seed, in_person=not args.script)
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
                _begin(sim, args)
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
    sim = _power_on(args, headless.DEMO_SEED, in_person=False)
    _begin(sim, args)
    script_ms = max((event[0] for event in args.events), default=0)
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


def _power_on(args: argparse.Namespace, usual_seed: int, in_person: bool) -> Simulator:
    if args.config:
        _, config = read_deck_file(args.config)
    else:
        config = load_firmware("deck.config").resolve(_SECOND_STICK, "ESP32")
    if args.data or (in_person and not args.trials):
        runtime = sim_files.kept_in(args.data or sim_files.user_folder())
    else:
        runtime = sim_files.thrown_away(args.trials)
    seed = usual_seed if args.seed is None else args.seed
    return Simulator(runtime, seed, Board(config), config)


def _starts_a_game(args: argparse.Namespace) -> bool:
    return bool(args.mode or args.autopilot or args.trials)


def _begin(sim: Simulator, args: argparse.Namespace) -> None:
    if _starts_a_game(args):
        mode = args.mode or ("levels" if args.level else "classic")
        sim.app.start(mode, args.autopilot, **{trial.kind: trial.name for trial in args.trials})
    sim.schedule(args.events)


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
