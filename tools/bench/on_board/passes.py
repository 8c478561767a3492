"""Jobs that play every mode on one panel, for the slowest pass and for what is allocated."""

import gc
import json
from array import array

from snake.rules.field import DOWN, EMPTY, LEFT, NOWHERE, RIGHT, UP
from snake.rules.modes import MODES
from tools.bench.on_board import hardware
from tools.bench.on_board.baseline import frames
from tools.bench.on_board.hardware import real_time, time_us
from tools.bench.on_board.moves import lay_out, track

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
_BEST_AHEAD = 50  # points, so that passing the best score is timed too
_FEED_EVERY = 97  # passes: a prime, so that meals meet every phase of the blinking
_NAMES = [mode.name + ", " + style for mode in MODES for style in _STYLES]
_FAULTS = ("fault", "no_memory")
_SUSPECTS = 5  # stretches: on a busy machine, some only seem slow
_PASSES_A_FRAME = 100
_MOST = 0xFFFF  # two bytes a pass, to fit a board's heap


class _Stretch:
    """Play in a mode and a style, such as "arcade, long, by hand". It repeats exactly."""

    def __init__(self, name: str) -> None:
        gc.collect()
        self._mode, style = name.split(", ", 1)
        self._autopilot, self._long = _STYLES[style]
        _, self.app = hardware.boot()
        self.specials = 0
        if self._long:
            self.app.store.settings.update(difficulty="hard", score="always", foods=5)
        self.start()

    def start(self) -> None:
        app = self.app
        hardware.tilt(0, 0)
        hardware.run_for(app, 200)  # a panel with two pages then has this screen on both
        app.start(self._mode, self._autopilot)
        game = app.match.game
        self._headings = track(game.field.width, game.field.height)
        if self._long:
            game.score += _LONG_SCORE
            app.match.best_to_pass = game.score + _BEST_AHEAD
            game.meals = 100  # top speed
            game.set_period()
            if game.maze:
                game.target += 2 * _LONG_SCORE  # it grows by meals alone
            else:
                length = game.field.size * _LONG_PERCENT // 100 // len(game.snakes)
                lay_out(game, self._headings, length)
            for pilot in app.match.pilots:
                pilot.restart()
            app.match.view.redraw()
            app.pause()  # so that it comes into play as a resumed game does
        hardware.come_into_play(app)

    def time_pass(self, at: int) -> int:
        """In us. The pass that leaves play does not count, and a new game follows it."""
        self.meddle(at)
        hardware.wait()
        app, ticks_us = self.app, real_time.ticks_us
        start = ticks_us()
        app.tick()
        end = ticks_us()
        if app.scene_name == "play":
            return int(real_time.ticks_diff(end, start))
        assert app.scene_name not in _FAULTS
        self.start()
        return 0

    def meddle(self, at: int) -> None:
        """Steers for the people, and brings meals and specials to the first snake."""
        game, humans = self.app.match.game, self.app.match.humans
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


def _search(name: str, passes: int, repeats: int) -> tuple[int, str, int]:
    """The slowest pass of a stretch: its least thousandths of a frame, the name, and its place."""
    least = array("H", (_MOST for _ in range(passes)))
    for _ in range(repeats):
        stretch = _Stretch(name)
        for at in range(passes):
            if at % _PASSES_A_FRAME == 0:
                # The quicker of two: an interrupted one hides slow passes.
                frame_us = int(min(time_us(frames, 1), time_us(frames, 1)))
            least[at] = min(least[at], 1000 * stretch.time_pass(at) // frame_us)
        del stretch  # a board has room for one
    slowest = max(range(passes), key=lambda at: least[at])
    return least[slowest], name, slowest


def _time_again(name: str, place: int) -> tuple[float, float]:
    stretch = _Stretch(name)
    for at in range(place):
        stretch.time_pass(at)
    return stretch.time_pass(place), time_us(frames, 1)


def worst(panel: str, passes: int, repeats: int, rounds: int) -> "Iterator[None]":
    """Job: finds the slowest passes, and times each again with a frame straight after it."""
    hardware.plug_in(panel)
    slowest = sorted(_search(name, passes, repeats) for name in _NAMES)[-_SUSPECTS:]
    found = {}
    for _share, name, place in slowest:
        found[name] = [_time_again(name, place) for _ in range(rounds)]
    print(json.dumps(found))
    yield


def _count(name: str, passes: int) -> dict[str, int]:
    """Up to the end of the first game. The pass that leaves play does not count."""
    stretch = _Stretch(name)
    app, match = stretch.app, stretch.app.match
    meals = match.game.meals
    gc.disable()
    before = after = gc.mem_alloc()
    for at in range(passes):
        stretch.meddle(at)
        hardware.wait()
        if match.move_due_ms <= hardware.PASS_MS:  # only before a move: it is slow
            after = gc.mem_alloc()
        app.tick()
        if app.scene_name != "play":
            break
    else:
        after = gc.mem_alloc()
    gc.enable()
    assert app.scene_name not in _FAULTS
    meals = match.game.meals - meals
    return {"allocated": after - before, "meals": meals, "specials": stretch.specials}


def allocation(panel: str, passes: int) -> "Iterator[None]":
    """Job: for each stretch, the bytes that were allocated in play, and what was eaten."""
    hardware.plug_in(panel)
    found = {}
    for name in _NAMES:
        found[panel + ", " + name] = _count(name, passes)
        yield
    print(json.dumps(found))
