"""Plays seeded random input on real MicroPython with a capped heap. See docs/testing.md."""

import argparse
import math
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.soak.build import FLOOR_KB, MODES, Build, heap_cap, scene_names
from tests.soak.games import NAMES
from tests.soak.leg import RIGS, Leg
from tools.common.errors import UserError
from tools.toolchain import find_micropython

_HOUR_MS = 3_600_000
_LONGEST_LEG_HOURS = 2
_ENOUGH_HOURS = 2  # to be sure of reaching everything
# The board is sound, and so are its levels.
_UNREACHED = {"fault", "no_memory", "not_saved", "bad_config", "needs_levels"}
_EVENTS = ("power cuts", "torn writes", "stalls", "sleeps", "wraps of the ticks", "scores")
_EVENTS += ("resets", "cuts in own games", *(f"{name} games" for name in NAMES))


def plan(hours):
    """Each leg's rig and ms, with the slowest rig first."""
    legs = []
    for rig, (_, share) in reversed(RIGS.items()):
        count = math.ceil(hours * share / _LONGEST_LEG_HOURS)
        legs += [(rig, math.ceil(hours * share * _HOUR_MS / count))] * count
    return dict(enumerate(legs, 1))


def run_leg(*arguments):
    return Leg(*arguments).run()


def soak(build, options, legs):
    """Returns what was seen, and whether every leg passed."""
    seen, passed = Counter(), True
    with ProcessPoolExecutor() as pool:
        jobs = {
            number: pool.submit(run_leg, build, rig, f"{options.seed}-{number}", ms)
            for number, (rig, ms) in legs.items()
        }
        for number, job in jobs.items():
            result = job.result()
            seen += result.seen
            growth = "not judged" if result.growth is None else f"{result.growth:+} B"
            print(
                f"leg {number:2}  {legs[number][0]:10} {result.ms / _HOUR_MS:5.2f} h"
                f" in {result.seconds:3.0f} s  heap {result.heap_peak // 1024} KB"
                f" of {heap_cap(FLOOR_KB) // 1024}, growth {growth}",
                flush=True,
            )
            if result.failure:
                passed = False
                again = f"--hours {options.hours} --seed {options.seed} --leg {number}"
                print(f"FAILED with seed {options.seed} {result.failure}")
                print(f'To repeat it: make soak ARGS="{again}"', flush=True)
    return seen, passed


def never_reached(seen, scenes):
    """Prints the counts, too."""
    missing = []
    for kind, names in (("mode", MODES), ("scene", sorted(scenes)), ("event", _EVENTS)):
        print(f"{kind}s:", ", ".join(f"{name} {seen[kind, name]}" for name in names))
        missing += [name for name in names if not seen[kind, name]]
    return missing


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
    parser.add_argument("--hours", type=float, default=24, help="virtual hours in all (24)")
    parser.add_argument("--seed", type=int, default=1, help="fixes all the input (1)")
    parser.add_argument("--leg", type=int, help="run only this leg, to repeat a failure")
    options = parser.parse_args(arguments)
    if not 0.01 <= options.hours <= 10_000:
        parser.error("--hours must be from 0.01 to 10000")
    legs = plan(options.hours)
    if options.leg is not None:
        if options.leg not in legs:
            parser.error(f"--leg must be from 1 to {len(legs)} with these hours")
        legs = {options.leg: legs[options.leg]}
    micropython = find_micropython()
    if not micropython:
        raise UserError("The soak needs MicroPython's unix port: run `python -m tools.toolchain`.")
    scenes = scene_names() - _UNREACHED
    with tempfile.TemporaryDirectory() as folder:
        seen, passed = soak(Build(micropython, Path(folder)).compile(), options, legs)
    missing = never_reached(seen, scenes)
    if passed and missing and options.hours >= _ENOUGH_HOURS and not options.leg:
        passed = False
        print(f"FAILED with seed {options.seed}: never reached {', '.join(missing)}")
        print(f'To repeat it: make soak ARGS="--hours {options.hours} --seed {options.seed}"')
    print("The soak passed." if passed else "The soak failed.")
    return 0 if passed else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except UserError as error:
        sys.exit(str(error))
