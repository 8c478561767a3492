"""Run the unchanged firmware, or a program of your own, on simulated hardware.

It opens a window, or uses the terminal where there is no display.
Arrows or WASD steer, Space is A, Backspace is B, H shows the other keys.
With two players, it is arrows against WASD, or two gamepads.
Saving the program, a bot, the level or the skin starts it again.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from host_sim.cpython.runtime import usual_config
from host_sim.frontends import headless, pictures
from host_sim.frontends.handheld import Pose
from host_sim.frontends.signals import Signals
from host_sim.portable.frames import as_text
from tools import firmware
from tools.bots.seats import BUILT_IN
from tools.common.errors import UserError
from tools.common.files import replacing
from tools.common.options import seconds, whole_number
from tools.formats.replay import SEEDS, Replay
from tools.formats.rule_limits import require_valid_rules
from tools.formats.user_files import ADDON_KINDS, check_program, read_deck_file, read_script
from tools.sim import board_files, show
from tools.sim.outputs import check_outputs
from tools.sim.run import ProgramRun, Run, read_trials

_SET_BY_A_RECORDING = ("seed", "config", "mode", "autopilot", "bot", "level", "skin", "data")
_ONLY_FOR_THE_GAME = ("mode", "autopilot", "bot", "level", "skin")
_NOT_WITH_A_BOT = ("autopilot", "data", "record")
_INPUTS = ("program", "script", "level", "skin", "config")
_OUTPUTS = ("record", "png", "gif")
_AFTER_SCRIPT_MS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "program",
        nargs="?",
        type=Path,
        metavar="FILE.py",
        help="run this game or MicroPython program in place of Snake",
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--terminal", action="store_true", help="play in the terminal")
    where.add_argument(
        "--headless", action="store_true", help="run at full speed and print how it ended"
    )
    add = parser.add_argument
    modes = firmware.mode_names()
    add("--mode", choices=modes, metavar="NAME", help=f"start a game of {', '.join(modes)}")
    add("--autopilot", action="store_true", help="start a game with the machine steering")
    add(
        "--bot",
        action="append",
        metavar="FILE",
        help="let this bot, or a built-in pilot, steer; give it twice for two snakes",
    )
    add("--level", type=Path, metavar="FILE", help="try this level at once; nothing is kept")
    add("--skin", type=Path, metavar="FILE", help="try this skin at once; nothing is kept")
    add("--data", type=Path, metavar="DIR", help="keep the board's files in DIR")
    add(
        "--seconds",
        type=seconds(allow_zero=False),
        metavar="N",
        help="stop after N seconds of the board's time",
    )
    add("--seed", type=whole_number(0, SEEDS - 1), metavar="N", help="fix where the food appears")
    add("--script", type=Path, metavar="FILE", help="play timed inputs, such as `500 a`, `900 up`")
    add("--trust", action="store_true", help="run the games' code that the script carries")
    add(
        "--config",
        type=Path,
        metavar="FILE",
        help="simulate the board that this deck.json describes",
    )
    add("--record", type=Path, metavar="FILE", help="write the game as a script that repeats it")
    add("--png", type=Path, metavar="FILE", help="save the last frame (implies --headless)")
    add("--gif", type=Path, metavar="FILE", help="save the whole run (implies --headless)")
    add(
        "--gif-from",
        type=seconds(allow_zero=True),
        metavar="N",
        help="start the GIF at second N of the run",
    )


def run(args: argparse.Namespace) -> int:
    _check_options(args)
    _check_files(args)
    require_valid_rules()
    plan = _plan(args)
    if not (args.headless or args.png or args.gif):
        may_be_live = args.terminal or show.may_have_display() or sys.stdout.isatty()
        if may_be_live and _run_live(args, plan):
            return 0
        if args.program:
            print("There is no display and no terminal, so the program runs headless.")
        elif args.script:
            print("There is no display and no terminal, so the script runs headless.")
        elif plan.start:
            print("There is no display and no terminal, so the game runs headless.")
        else:
            print("There is no display and no terminal, so here is a short scripted game.")
            plan.events = read_script(headless.DEMO_SCRIPT).events
    _run_headless(args, plan)
    return 0


def _check_options(args: argparse.Namespace) -> None:
    if args.program:
        check_program(args.program)
        for option in _ONLY_FOR_THE_GAME:
            if vars(args)[option]:
                raise UserError(f"--{option} is for the game, not for a program. Leave it out.")
    for option in _NOT_WITH_A_BOT if args.bot else ():
        if vars(args)[option]:
            raise UserError(f"--{option} does not work with --bot. Leave it out.")
    if args.terminal and (args.png or args.gif):
        raise UserError("--png and --gif are made in a headless run. Leave out --terminal.")
    if args.data and (args.level or args.skin):
        raise UserError("--level and --skin run on a board that keeps nothing. Leave out --data.")
    if args.level and args.mode not in (None, "levels"):
        raise UserError(f"--level is played in the levels mode. Leave out --mode {args.mode}.")
    if args.gif_from is not None and not args.gif:
        raise UserError("--gif-from says where a GIF starts. Add --gif FILE.")


def _check_files(args: argparse.Namespace) -> None:
    outputs = {option: path for option in _OUTPUTS if (path := vars(args)[option])}
    inputs = [(f"the {option}", path) for option in _INPUTS if (path := vars(args)[option])]
    inputs += [("a bot", Path(name)) for name in args.bot or () if name not in BUILT_IN]
    inputs.append(("the script that runs where there is no display", headless.DEMO_SCRIPT))
    data = args.data or board_files.user_folder()
    check_outputs(outputs, inputs, data, args.data if args.program else None)


def _plan(args: argparse.Namespace) -> Replay:
    """The script, with the starting point that the options give it."""
    plan = read_script(args.script) if args.script else Replay()
    for option in _SET_BY_A_RECORDING if plan.recorded else ():
        if vars(args)[option] is not None and vars(args)[option] is not False:
            raise UserError(f"{args.script} brings its own starting point. Leave out --{option}.")
    if plan.games() and not args.trust:
        raise UserError(
            f"{args.script} carries Python code ({', '.join(plan.games())}), which could do "
            "anything on this PC. If you trust whoever made it, add --trust."
        )
    if plan.program and not args.program:
        raise UserError(
            f"{args.script} is a recording of {plan.program}. "
            f"Name that file too: matrixdeck-snake sim FILE.py --script {args.script}"
        )
    if args.seed is not None:
        plan.seed = args.seed
    if args.config:
        _, plan.config = read_deck_file(args.config)
    plan.config = plan.config or usual_config()
    trials = read_trials(_tried(args))
    kind = plan.config["panel"]["type"]
    if args.skin and kind == "max7219":  # Not an OLED too: release 1.1.0 accepted that.
        raise UserError(f"A {kind} panel has one colour, so it shows no skin. Leave out --config.")
    plan.files |= {trial.board_path: trial.data for trial in trials}
    if args.mode or args.autopilot or args.bot or trials:
        mode = args.mode or ("levels" if args.level else "classic")
        plan.start = {"mode": mode, "autopilot": args.autopilot}
        plan.start |= {trial.kind: trial.name for trial in trials}
    return plan


def _tried(args: argparse.Namespace) -> dict[str, Path]:
    return {kind: path for kind in ADDON_KINDS if (path := vars(args)[kind])}


def _prepare(
    args: argparse.Namespace,
    plan: Replay,
    usual_seed: int,
    folder: Path | None,
    saves_in: Path | None = None,
) -> Run | ProgramRun:
    plan = replace(plan, seed=usual_seed) if plan.seed is None else plan
    if args.program:
        return ProgramRun(args.program, plan, folder, saves_in, args.record)
    return Run(plan, folder, args.record, _tried(args), args.bot or ())


def _run_live(args: argparse.Namespace, plan: Replay) -> bool:
    """Returns False if there is nowhere to play."""
    seed = headless.DEMO_SEED if args.script else random.randrange(SEEDS)
    keeps_nothing = args.script or args.program or args.bot or plan.files
    folder = args.data or (None if keeps_nothing else board_files.user_folder())
    saves_in = None if args.data or args.script else board_files.user_folder()
    with board_files.claimed(folder):
        run = _prepare(args, plan, seed, folder, saves_in)
        return show.show(run, args.terminal, _until_ms(args))


def _run_headless(args: argparse.Namespace, plan: Replay) -> None:
    script_ms = max((event[0] for event in plan.events), default=0) + _AFTER_SCRIPT_MS
    until_ms = _until_ms(args) or plan.end_ms or script_ms
    from_ms = round((args.gif_from or 0) * 1000)
    if from_ms >= until_ms:
        raise UserError(
            f"The run ends at {until_ms / 1000:g} s, so --gif-from {args.gif_from:g} leaves "
            "nothing to show. Start earlier, or give more --seconds."
        )
    with board_files.claimed(args.data):
        run = _prepare(args, plan, headless.DEMO_SEED, args.data)
        with run.playing():
            sim = run.sim
            if args.gif:
                # Signals lets a run that is killed remove its draft.
                with Signals(), _saving(args.gif) as file:
                    film = pictures.Film(file, Pose.of(sim))
                    headless.play(sim, until_ms, film, from_ms)
                    film.finish()
            else:
                headless.play(sim, until_ms)
            if args.png:
                with _saving(args.png) as file:
                    file.write(pictures.png(Pose.of(sim)))
            print(as_text(sim.board.frame()))
            print(headless.summary(sim))


@contextmanager
def _saving(path: Path) -> Iterator[BinaryIO]:
    try:
        with replacing(path) as file:
            yield file
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Choose another file.") from error


def _until_ms(args: argparse.Namespace) -> int | None:
    return None if args.seconds is None else max(1, round(args.seconds * 1000))
