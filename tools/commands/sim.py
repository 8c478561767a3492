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
from dataclasses import replace
from pathlib import Path

from host_sim.cpython.runtime import load_firmware, usual_config
from host_sim.frontends import headless, live, pictures
from host_sim.frontends.handheld import Pose
from host_sim.portable.frames import as_text
from host_sim.portable.simulator import Simulator
from tools import sim_files
from tools.errors import UserError
from tools.replay import SEEDS, Replay
from tools.sim_run import Run
from tools.user_files import ADDON_KINDS, read_addon, read_deck_file, read_script

_SET_BY_A_RECORDING = ("seed", "config", "mode", "autopilot", "level", "skin", "data")
_AFTER_SCRIPT_MS = 1000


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
    add("--record", type=Path, metavar="FILE", help="write the game as a script that repeats it")
    add("--png", type=Path, metavar="FILE", help="save the last frame (implies --headless)")
    add("--gif", type=Path, metavar="FILE", help="save the whole run (implies --headless)")


def run(args: argparse.Namespace) -> int:
    _check_options(args)
    plan = _plan(args)
    if not (args.headless or args.png or args.gif):
        if (args.terminal or _may_have_display() or sys.stdout.isatty()) and _run_live(args, plan):
            return 0
        if args.script:
            print("There is no display and no terminal, so the script runs headless.")
        elif plan.start:
            print("There is no display and no terminal, so the game runs headless.")
        else:
            print("There is no display and no terminal, so here is a short scripted game.")
            plan.events = read_script(headless.DEMO_SCRIPT).events
    _run_headless(args, plan)
    return 0


def _check_options(args: argparse.Namespace) -> None:
    if args.terminal and (args.png or args.gif):
        raise UserError("--png and --gif are made in a headless run. Leave out --terminal.")
    if args.data and (args.level or args.skin):
        raise UserError("--level and --skin run on a board that keeps nothing. Leave out --data.")
    if args.level and args.mode not in (None, "levels"):
        raise UserError(f"--level is played in the levels mode. Leave out --mode {args.mode}.")
    for path in (args.png, args.gif, args.record):
        if path and not path.parent.is_dir():
            raise UserError(f"Cannot write {path}: there is no folder {path.parent}. Create it.")
        if path and args.script and path.resolve() == args.script.resolve():
            raise UserError(f"{path} is the script that is being played. Write to another file.")


def _plan(args: argparse.Namespace) -> Replay:
    """The script, with the starting point that the options give it."""
    plan = read_script(args.script) if args.script else Replay()
    for option in _SET_BY_A_RECORDING if plan.recorded else ():
        if vars(args)[option] is not None and vars(args)[option] is not False:
            raise UserError(f"{args.script} brings its own starting point. Leave out --{option}.")
    if args.seed is not None:
        plan.seed = args.seed
    if args.config:
        _, plan.config = read_deck_file(args.config)
    plan.config = plan.config or usual_config()
    trials = [read_addon(path, kind) for kind in ADDON_KINDS if (path := vars(args)[kind])]
    if args.skin and plan.config["panel"]["type"] == "max7219":
        raise UserError("A max7219 panel has one colour, so it shows no skin. Leave out --config.")
    plan.files |= {trial.board_path: trial.data for trial in trials}
    if args.mode or args.autopilot or trials:
        mode = args.mode or ("levels" if args.level else "classic")
        plan.start = {"mode": mode, "autopilot": args.autopilot}
        plan.start |= {trial.kind: trial.name for trial in trials}
    return plan


def _seeded(plan: Replay, usual_seed: int) -> Replay:
    return replace(plan, seed=usual_seed) if plan.seed is None else plan


def _run_live(args: argparse.Namespace, plan: Replay) -> bool:
    """Returns False if there is nowhere to play."""
    seed = headless.DEMO_SEED if args.script else random.randrange(SEEDS)
    own_folder = None if args.script or plan.files else sim_files.user_folder()
    folder = args.data or own_folder
    with sim_files.claimed(folder):
        return _show(args, Run(_seeded(plan, seed), folder))


def _show(args: argparse.Namespace, game: Run) -> bool:
    for opener in (_terminal,) if args.terminal else (_window, _terminal):
        with ExitStack() as stack:
            try:
                frontend = stack.enter_context(opener(game.sim))
            except live.Unavailable as error:
                if args.terminal:
                    raise UserError(
                        f"--terminal cannot be used: {error}. Use --headless instead."
                    ) from error
                continue
            # The front end closes first, so that what is said about the recording can be read.
            with game.playing(args.record) as sim, stack:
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


def _run_headless(args: argparse.Namespace, plan: Replay) -> None:
    script_ms = max((event[0] for event in plan.events), default=0) + _AFTER_SCRIPT_MS
    film = pictures.Film() if args.gif else None
    with (
        sim_files.claimed(args.data),
        Run(_seeded(plan, headless.DEMO_SEED), args.data).playing(args.record) as sim,
    ):
        headless.play(sim, _milliseconds(args.seconds) or plan.end_ms or script_ms, film)
        print(as_text(sim.board.frame()))
        print(headless.summary(sim))
        if args.png:
            _save(args.png, pictures.png(Pose.of(sim)))
        if film:
            _save(args.gif, film.gif())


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
    if text.isdecimal() and int(text) < SEEDS:
        return int(text)
    raise argparse.ArgumentTypeError(f"give a whole number from 0 to {SEEDS - 1}, not {text!r}")
