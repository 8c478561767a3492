"""Run the unchanged firmware, or a program of your own, on simulated hardware.

It opens a window, or uses the terminal where there is no display.
Arrows or WASD steer, Space is A, Backspace is B, H shows the other keys.
With two players, it is arrows against WASD, or two gamepads.
L leaves a game from the list, as holding A and down does.
Saving a file of your game, a bot, the level or the skin starts it again.
"""

import argparse
import random
import sys
import tempfile
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from host_sim.frontends import headless, pictures
from host_sim.frontends.handheld import Pose
from host_sim.portable.frames import as_text
from tools import firmware
from tools.common.errors import UserError
from tools.common.options import number_between, seconds, whole_number
from tools.formats.replay import SEEDS
from tools.formats.user_files import read_script
from tools.sim import board_files, show
from tools.sim.outputs import GIF, PNG, write_output
from tools.sim.plan import Plan, read_plan
from tools.sim.run import ProgramRun, Run

_AFTER_SCRIPT_MS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "program",
        nargs="?",
        type=Path,
        metavar="GAME",
        help="run this .py file, or this folder with a main.py, in place of Snake",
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
    add(
        "--speed",
        type=number_between(0.1, 100),
        default=1,
        metavar="N",
        help="watch a bot, the autopilot, a script or your game at N times its speed, 0.1 to 100",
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
    plan = read_plan(args)
    if not plan.headless:
        may_be_live = plan.terminal_only or show.may_have_display() or sys.stdout.isatty()
        if may_be_live and _run_live(plan):
            return 0
        if plan.program:
            print("There is no display and no terminal, so the program runs headless.")
        elif plan.scripted:
            print("There is no display and no terminal, so the script runs headless.")
        elif plan.script.start:
            print("There is no display and no terminal, so the game runs headless.")
        else:
            print("There is no display and no terminal, so here is a short scripted game.")
            demo = read_script(headless.DEMO_SCRIPT)
            plan = replace(plan, script=replace(plan.script, events=demo.events))
    _run_headless(plan.seeded(headless.DEMO_SEED))
    return 0


def _prepare(plan: Plan, folder: Path | None, saves_in: Path | None = None) -> Run | ProgramRun:
    return ProgramRun(plan, folder, saves_in) if plan.program else Run(plan, folder)


def _run_live(plan: Plan) -> bool:
    """Returns False if there is nowhere to play."""
    plan = plan.seeded(headless.DEMO_SEED if plan.scripted else random.randrange(SEEDS))
    keeps_nothing = plan.scripted or plan.program or plan.bots or plan.tried
    folder = plan.data or (None if keeps_nothing else board_files.user_folder())
    saves_in = None if plan.data or plan.scripted else board_files.user_folder()
    with board_files.claimed(folder):
        return show.show(_prepare(plan, folder, saves_in), plan)


def _run_headless(plan: Plan) -> None:
    script_ms = max((event[0] for event in plan.script.events), default=0) + _AFTER_SCRIPT_MS
    until_ms = plan.until_ms or plan.script.end_ms or script_ms
    if plan.gif_from_ms >= until_ms:
        raise UserError(
            f"The run ends at {until_ms / 1000:g} s, so --gif-from {plan.gif_from_ms / 1000:g} "
            "leaves nothing to show. Start earlier, or give more --seconds."
        )
    with board_files.claimed(plan.data):
        run = _prepare(plan, plan.data)
        with run.playing():
            sim = run.sim
            if plan.outputs.gif:
                with tempfile.TemporaryFile() as frames:
                    film = pictures.Film(frames, Pose.of(sim))
                    headless.play(sim, until_ms, film, plan.gif_from_ms)
                    film.finish()
                    write_output(frames, plan.outputs.gif, GIF, run.failed)
            else:
                headless.play(sim, until_ms)
            if plan.outputs.png:
                write_output(BytesIO(pictures.png(Pose.of(sim))), plan.outputs.png, PNG, run.failed)
            print(as_text(sim.board.frame()))
            print(headless.summary(sim))
