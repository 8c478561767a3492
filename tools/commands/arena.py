"""Rank bots by playing them on the firmware's own rules.

A bot is a Python file with `def move(state)`, which returns "up", "down", "left" or "right".
It is a program, and runs with your rights: use only bots that you trust.
In a mode for one snake each bot plays alone. Otherwise each pair plays from both sides.
"""

import argparse

from tools.bots import report
from tools.bots.arena import play_all
from tools.bots.seats import AUTOPILOT, BUILT_IN, MODES
from tools.common.errors import UserError
from tools.common.options import whole_number
from tools.formats.replay import SEEDS
from tools.formats.rule_limits import require_valid_rules

_MOST_GAMES = 10_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    modes = [mode.name for mode in MODES.MODES]
    add("bots", nargs="+", metavar="BOT", help=f"a file, or one of {', '.join(BUILT_IN)}")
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
    names = list(args.bots)
    if len(names) < mode.snakes:
        names.append("normal" if mode.rounds_to_win else AUTOPILOT)
    games = play_all(names, mode.name, seeds)
    print(report.as_json(names, games) if args.json else report.as_text(names, games))
    return 0
