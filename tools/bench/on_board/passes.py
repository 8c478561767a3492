"""Job: play in every mode on one panel, for its slowest pass and for what it allocates."""

import gc
import json

from snake.rules.field import DOWN, EMPTY, LEFT, NOWHERE, RIGHT, UP
from snake.rules.modes import MODES
from tools.bench.on_board import hardware
from tools.bench.on_board.pass_timer import PassTimer
from tools.bench.on_board.track import lay_out, track

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# Whether the autopilot steers, and whether the game is far along.
_STYLES = {
    "autopilot": (True, False),
    "long, autopilot": (True, True),
    "long, by hand": (False, True),
}
_LONG_PERCENT = 60  # of the field
_LONG_SCORE = 9900  # the caption soon gains a fifth digit
_FEED_EVERY = 97  # passes: a prime, so that meals meet every phase of the blinking
_PAUSE_AT = 2  # passes before the end: as many as a press takes


class _Run:
    """One stretch of play. The same arguments give the same passes."""

    def __init__(self, mode: str, autopilot: bool, long: bool) -> None:
        self._deck, self._app = hardware.boot()
        self._mode, self._autopilot, self._long = mode, autopilot, long
        self.allocated = self.meals = self.specials = 0
        if long:
            self._app.store.settings.update(difficulty="hard", score="always", foods=5)

    def play(self, passes: int, timer: PassTimer | None) -> None:
        """Without a timer, it counts what is allocated."""
        app = self._app
        at = 0
        while at < passes:
            game = self._start()
            meals = game.meals
            if not timer:  # the collector would hide what is allocated, but it belongs in the times
                gc.disable()
            before = gc.mem_alloc()
            while at < passes and app.scene_name == "play":
                self._meddle(game, at)
                hardware.hold_a(at >= passes - _PAUSE_AT)
                hardware.wait()
                if timer:
                    timer.tick(app, at)
                else:
                    app.tick()
                at += 1
            self.allocated += gc.mem_alloc() - before
            gc.enable()
            self.meals += game.meals - meals
            assert app.scene_name != "fault"

    def _start(self) -> "Any":
        app = self._app
        hardware.tilt(0, 0)
        hardware.hold_a(False)
        app._change_scene("title")
        hardware.run_for(app, 200)  # a panel with two pages then has the title on both
        app.start(self._mode, self._autopilot)
        match = app.match
        game = match.game
        self._headings = track(game.field.width, game.field.height)
        if self._long:
            game.score += _LONG_SCORE
            game.meals = 100  # top speed
            game.set_period()
            if game.maze:
                game.target += 2 * _LONG_SCORE  # it grows by meals alone
            else:
                length = game.field.size * _LONG_PERCENT // 100 // len(game.snakes)
                lay_out(game, self._headings, length)
            for pilot in match.pilots:
                pilot.restart()
            match.view.redraw()
        self._deck.show()
        if self._long or app.scene_name != "play":  # as a resumed game or a maze comes into play
            app._change_scene("countdown")
            while app.scene_name == "countdown":
                hardware.run_for(app, hardware.PASS_MS)
            assert app.scene_name == "play"
        return game

    def _meddle(self, game: "Any", at: int) -> None:
        """Steers for the people, and brings meals and specials to the first snake."""
        humans = self._app.match.humans
        snake = game.snakes[0]
        if humans:
            heading = self._headings[snake.head]
            hardware.tilt(
                (heading == RIGHT) - (heading == LEFT), (heading == DOWN) - (heading == UP)
            )
        if humans == 2:
            game.snakes[1].steer(self._headings[game.snakes[1].head])
        if not self._long or at % _FEED_EVERY:
            return
        if game.specials and game.specials.cell == NOWHERE:
            game.specials.left_ms = 0  # ends the wait for the next, or the last one's effect
        field = game.field
        ahead = field.neighbour(snake.head, snake.aim)
        if ahead == NOWHERE or field.cells[ahead] != EMPTY:
            return
        if game.specials and game.specials.cell != NOWHERE and at % (4 * _FEED_EVERY) == 0:
            game.specials.cell = self._bring(field, game.specials.cell, ahead)
            self.specials += 1
        elif game.foods[0] != NOWHERE:
            game.foods[0] = self._bring(field, game.foods[0], ahead)

    def _bring(self, field: "Any", cell: int, to: int) -> int:
        field.put(to, field.cells[cell])
        field.vacate(cell)
        return to


def play(name: str, passes: int, timer: PassTimer | None) -> dict[str, int]:
    """The name is a mode and a style, such as "arcade, long, by hand"."""
    mode, style = name.split(", ", 1)
    stretch = _Run(mode, *_STYLES[style])
    stretch.play(passes, timer)
    hardware.switch_off()
    return {"allocated": stretch.allocated, "meals": stretch.meals, "specials": stretch.specials}


def run(panel: str, passes: int, repeats: int) -> "Iterator[None]":
    hardware.plug_in(panel)
    timer = PassTimer(passes)
    for mode in MODES:
        for style in _STYLES:
            name = mode.name + ", " + style
            gc.collect()
            yield
            found = dict(play(name, passes, None), panel=panel, name=name)
            if repeats:
                found.update(timer.search(play, name, repeats))
            print(json.dumps(found))
