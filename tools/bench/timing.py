"""Runs the timed jobs in sittings, each a fresh interpreter, and pools their pairs of times."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tools.bench import rows
from tools.bench.jobs import Machine, OutOfMemoryError
from tools.bench.ratios import Ratio, paired
from tools.bench.rows import Result, Row, Slowest

_FIELDS = {
    "length 500": [[32, 16, 500]],
    "ten times the cells": [[80, 64, 3], [80, 64, 500], [80, 64, 5000]],
}
_SUBJECTS = {"passes": "every mode on the {} panel", "menus": "the menus on the {} panel"}
# From which sitting on, how many of each panel's stretches are still timed: the slowest so far.
_STAY = {0: {"passes": 8, "menus": 3}, 3: {"passes": 4, "menus": 2}, 7: {"passes": 2, "menus": 1}}


@dataclass(frozen=True)
class Effort:
    passes: int  # in each stretch of play
    repeats: int  # of each stretch, in the search for its slowest passes
    sittings: int
    rounds: int  # of alternating batches, in each sitting
    games: int = 0
    latency_step_ms: int = 1


@dataclass
class Runner:
    """Runs jobs. One that does not fit the heap gives no results, and a row that says so."""

    machine: Machine
    unfit: dict[str, Row] = field(default_factory=dict)

    def run(self, subject: str, *job: Any) -> list[Any]:
        if subject not in self.unfit:
            try:
                return self.machine.run(*job)
            except OutOfMemoryError:
                figure = subject[0].upper() + subject[1:]
                self.unfit[subject] = rows.unmeasured(figure, "the board ran out of memory")
        return []


class Timing:
    """Call search(), then measure(), then table()."""

    def __init__(self, runner: Runner, panels: Sequence[str], effort: Effort) -> None:
        self._runner = runner
        self._panels = panels
        self._effort = effort
        self._suspects: dict[tuple[str, str], dict[str, list[int]]] = {}
        self._batches: dict[str, list[Any]] = defaultdict(list)  # by name
        self._fields: dict[tuple[str, str, int], list[Any]] = defaultdict(list)
        self._passes: dict[tuple[str, str, str], list[Any]] = defaultdict(list)  # by sitting

    def search(self) -> list[Result]:
        """Finds the passes that may be the slowest. Returns the stretches of play."""
        stretches = []
        for panel in self._panels:
            for job, subject in _SUBJECTS.items():
                say(subject := subject.format(panel))
                arguments = (panel, self._effort.passes, self._effort.repeats)
                found = self._runner.run(subject, job, *arguments)
                slowest = sorted(found, key=lambda one: -one["rough"])[: _STAY[0][job]]
                self._suspects[job, panel] = {one["name"]: one["suspects"] for one in slowest}
                if job == "passes":
                    stretches += found
        return stretches

    def measure(self) -> None:
        for sitting in range(self._effort.sittings):
            say(f"moves and the slowest passes, {sitting + 1} of {self._effort.sittings}")
            if sitting in _STAY:
                for (job, panel), suspects in self._suspects.items():
                    for _, name in self._ranking(job, panel)[_STAY[sitting][job] :]:
                        del suspects[name]
            self._sit()

    def _sit(self) -> None:
        run, effort = self._runner.run, self._effort
        for batches in run("moves and passes", "moves", effort.rounds):
            for name, pairs in batches.items():
                self._batches[name] += pairs
        for subject, cases in _FIELDS.items():
            for case, found in enumerate(run(subject, "scaling", effort.rounds, cases)):
                for name, pairs in found.items():
                    self._fields[subject, name, case] += pairs
        for (job, panel), suspects in self._suspects.items():
            subject = _SUBJECTS[job].format(panel)
            for found in run(subject, "recheck", job, panel, effort.passes, suspects):
                self._passes[job, panel, found["name"]].append(found["pairs"])

    def table(self) -> list[Row]:
        table = []
        batches = {name: paired(pairs) for name, pairs in self._batches.items()}
        long, large = map(self._worst_case, _FIELDS)
        if batches:
            table += rows.move_rows(batches)
        if batches and long:
            table.append(rows.long_snake_row(batches["growth"], long))
        if large:
            table.append(rows.large_field_row(large))
        if batches:
            table.append(rows.idle_row(batches["idle"]))
        play, menus = map(self._slowest, _SUBJECTS)
        if play:
            table += rows.pass_rows(play)
        if menus := {panel: menus[panel] for panel in menus if panel in play}:
            table.append(rows.menu_row(menus, play))
        return table

    def _worst_case(self, subject: str) -> dict[str, float]:
        worst: dict[str, float] = {}
        for (its_subject, name, _), pairs in self._fields.items():
            if its_subject == subject:
                worst[name] = max(worst.get(name, 0), paired(pairs).value)
        return worst

    def _slowest(self, job: str) -> dict[str, Slowest]:
        """By panel."""
        return {
            panel: Slowest(share, f"{panel}, {name}")
            for panel in self._panels
            for share, name in self._ranking(job, panel)[:1]
        }

    def _ranking(self, job: str, panel: str) -> list[tuple[Ratio, str]]:
        """The slowest pass of each stretch that is still in, the slowest first."""
        ranking = [
            (max(map(paired, zip(*sittings, strict=True))), name)
            for name in self._suspects[job, panel]
            if (sittings := self._passes[job, panel, name])
        ]
        return sorted(ranking, reverse=True)


def say(subject: str) -> None:
    print(f"Measuring {subject}...", file=sys.stderr, flush=True)
