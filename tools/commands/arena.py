"""Rank bots by playing them on the firmware's own rules.

A bot is a Python file with `def move(state)`, which returns "up", "down", "left" or "right".
A Battlesnake bot plays too. A folder enters every bot in it, and runs nothing else.
A bot is a program, and runs with your rights: use only bots that you trust.
In a mode for one snake each bot plays alone. Otherwise each pair plays from both sides.
"""

import argparse

from tools.bots.arena import Arena
from tools.bots.controllers import MODES
from tools.bots.names import AUTOPILOT, BUILT_IN
from tools.bots.report import Report
from tools.common.errors import UserError
from tools.common.options import whole_number
from tools.formats.replay import SEEDS
from tools.formats.rule_limits import require_valid_rules

_MOST_GAMES = 10_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    modes = [mode.name for mode in MODES.MODES]
    add("bots", nargs="+", metavar="BOT", help=f"a file, a folder, or one of {', '.join(BUILT_IN)}")
    add(
        "--mode",
        choices=modes,
        default="classic",
        metavar="NAME",
        help=f"one of {', '.join(modes)} (default: classic)",
    )
    add(
        "--games",
        type=whole_number(1, _MOST_GAMES),
        default=10,
        metavar="N",
        help="games for each bot, or for each pair from each side (default: 10)",
    )
    add(
        "--seed",
        type=whole_number(0, SEEDS - 1),
        default=1,
        metavar="N",
        help="the first game's seed; the rest count on from it (default: 1)",
    )
    add("--json", action="store_true", help="print the table and every game as JSON")


def run(args: argparse.Namespace) -> int:
    require_valid_rules()
    seeds = range(args.seed, args.seed + args.games)
    if seeds.stop > SEEDS:
        raise UserError(f"The last seed is {SEEDS - 1}. Give a lower --seed, or fewer --games.")
    mode = MODES.mode_named(args.mode)
    with Arena() as arena:
        for name in args.bots:
            arena.enter(name)
        if len(arena.names) < mode.snakes:
            arena.enter("normal" if mode.rounds_to_win else AUTOPILOT)
        report = Report(arena.names, mode.name, seeds, args.json)
        for game in arena.play(mode.name, seeds):
            report.add(game)
    print(report.as_json() if args.json else report.as_text())
    return 0
