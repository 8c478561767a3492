"""The options of `sim`, read and checked once. Nothing else looks at them."""

import argparse
from dataclasses import dataclass, field, replace
from pathlib import Path

from host_sim.cpython.runtime import usual_config
from tools.bots.names import BUILT_IN
from tools.common.errors import UserError
from tools.formats.deck_file import PANELS
from tools.formats.replay import Replay
from tools.formats.rule_limits import require_valid_rules
from tools.formats.user_files import (
    ADDON_KINDS,
    Addon,
    kind_of,
    read_addon,
    read_deck_file,
    read_script,
)
from tools.sim import board_files
from tools.sim.outputs import Outputs

_SET_BY_A_RECORDING = ("seed", "config", "mode", "autopilot", "bot", "level", "skin", "data")
_ONLY_FOR_THE_GAME = ("mode", "autopilot", "bot", "level", "skin")
_NOT_WITH_A_BOT = ("autopilot", "data", "record")
_TO_WATCH = ("autopilot", "bot", "script", "program")
_INPUTS = ("program", "script", "level", "skin", "config")


@dataclass(frozen=True)
class Plan:
    script: Replay  # with the starting point that the options give it
    scripted: bool = False  # whether the user named one
    program: Path | None = None
    bots: list[str] = field(default_factory=list)
    tried: dict[str, Path] = field(default_factory=dict)  # the level and the skin, by kind
    data: Path | None = None
    outputs: Outputs = field(default_factory=Outputs)
    headless: bool = False
    terminal_only: bool = False
    until_ms: int | None = None
    speed: float = 1
    gif_from_ms: int = 0

    def seeded(self, usual_seed: int) -> "Plan":
        if self.script.seed is not None:
            return self
        return replace(self, script=replace(self.script, seed=usual_seed))


def read_plan(args: argparse.Namespace) -> Plan:
    _check_options(args)
    outputs = Outputs(args.record, args.png, args.gif)
    inputs = [(f"the {option}", path) for option in _INPUTS if (path := vars(args)[option])]
    inputs += [("a bot", Path(name)) for name in args.bot or () if name not in BUILT_IN]
    outputs.check(inputs, args.data or board_files.user_folder())
    require_valid_rules()
    tried = {kind: path for kind in ADDON_KINDS if (path := vars(args)[kind])}
    return Plan(
        script=_with_starting_point(_script(args), args, tried),
        scripted=bool(args.script),
        program=args.program,
        bots=args.bot or [],
        tried=tried,
        data=args.data,
        outputs=outputs,
        headless=bool(args.headless or args.png or args.gif),
        terminal_only=args.terminal,
        until_ms=None if args.seconds is None else max(1, round(args.seconds * 1000)),
        speed=args.speed,
        gif_from_ms=round((args.gif_from or 0) * 1000),
    )


def read_trials(tried: dict[str, Path]) -> list[Addon]:
    """A file whose name is only dots is named after its kind."""
    addons = (read_addon(path, kind) for kind, path in tried.items())
    return [replace(addon, name=addon.name or addon.kind) for addon in addons]


def _check_options(args: argparse.Namespace) -> None:
    if args.program:
        _check_program(args.program)
        if option := _first_given(args, _ONLY_FOR_THE_GAME):
            raise UserError(f"--{option} is for the game, not for a program. Leave it out.")
    if args.bot and (option := _first_given(args, _NOT_WITH_A_BOT)):
        raise UserError(f"--{option} does not work with --bot. Leave it out.")
    if args.terminal and (args.png or args.gif):
        raise UserError("--png and --gif are made in a headless run. Leave out --terminal.")
    if args.data and (args.level or args.skin):
        raise UserError("--level and --skin run on a board that keeps nothing. Leave out --data.")
    if args.level and args.mode not in (None, "levels"):
        raise UserError(f"--level is played in the levels mode. Leave out --mode {args.mode}.")
    if args.speed != 1 and not _first_given(args, _TO_WATCH):
        raise UserError(
            "--speed is for watching, since a score at another speed would be unfair. Add "
            "--autopilot, --bot or --script. To play more slowly, choose SKILL in the menu."
        )
    if args.gif_from is not None and not args.gif:
        raise UserError("--gif-from says where a GIF starts. Add --gif FILE.")


def _first_given(args: argparse.Namespace, options: tuple[str, ...]) -> str | None:
    for option in options:
        value = vars(args)[option]
        if value is not None and value is not False:  # 0 is a seed
            return option
    return None


def _check_program(path: Path) -> None:
    if path.suffix.lower() != ".py" and not path.is_dir():
        kind = kind_of(path) if path.is_file() else None
        option = "config" if kind == "deck.json" else kind
        advice = f"For a {kind}, write --{option} {path}" if kind else "Name one that ends in .py"
        raise UserError(f"{path} is not a Python file. {advice}.")


def _script(args: argparse.Namespace) -> Replay:
    script = read_script(args.script) if args.script else Replay()
    if script.recorded and (option := _first_given(args, _SET_BY_A_RECORDING)):
        raise UserError(f"{args.script} brings its own starting point. Leave out --{option}.")
    if script.code_paths() and not args.trust:
        raise UserError(
            f"{args.script} carries Python code ({', '.join(script.code_paths())}), which could do "
            "anything on this PC. If you trust whoever made it, add --trust."
        )
    if script.program and not args.program:
        raise UserError(
            f"{args.script} is a recording of {script.program}. "
            f"Name that game too: matrixdeck-snake sim FILE.py --script {args.script}"
        )
    return script


def _with_starting_point(
    script: Replay, args: argparse.Namespace, tried: dict[str, Path]
) -> Replay:
    seed = script.seed if args.seed is None else args.seed
    config = read_deck_file(args.config)[1] if args.config else script.config or usual_config()
    trials = read_trials(tried)
    panel = config["panel"]["type"]
    if args.skin and PANELS[panel]["one_color"]:
        raise UserError(f"A {panel} panel has one colour, so it shows no skin. Leave out --config.")
    files = script.files | {trial.board_path: trial.data for trial in trials}
    start = script.start
    if args.mode or args.autopilot or args.bot or trials:
        mode = args.mode or ("levels" if args.level else "classic")
        start = {"mode": mode, "autopilot": args.autopilot}
        start |= {trial.kind: trial.name for trial in trials}
    return replace(script, seed=seed, config=config, files=files, start=start)
