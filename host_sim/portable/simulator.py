"""Runs the firmware on a simulated board, a pass at a time, on the virtual clock."""

from host_sim.portable.board import Board
from host_sim.portable.modules import fake_modules
from host_sim.portable.script import STICKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    from host_sim.portable.script import Event

    class Runtime(Protocol):
        @property
        def files(self) -> object:
            """The `os` functions that work on the board's files."""

        def boot(self, modules: dict[str, object]) -> Callable[[str], Any]:
            """Returns a function that imports a fresh copy of the firmware over these modules."""


class Simulator:
    """Boots the firmware, and hands control back between passes.

    `config` is a complete configuration, which the firmware then uses in place of its deck.json.
    """

    def __init__(
        self,
        runtime: "Runtime",
        seed: int = 0,
        board: Board | None = None,
        config: "dict[str, Any] | None" = None,
    ) -> None:
        self.board = board or Board()
        self.seed = seed
        self._config = config
        self._runtime = runtime
        self._lists_own_levels = True
        self._events: list[Event] = []  # the next one is last
        self._boot()

    @property
    def now(self) -> int:
        return self.board.clock.now

    @property
    def state(self) -> str:
        return "stopped" if self.error else str(self.app.scene_name)

    @property
    def game(self) -> "Any":
        """The one under way, or None."""
        return self.app.match and self.app.match.game

    @property
    def two_at_play(self) -> bool:
        """Whether two people are steering."""
        return bool(self.app.match and self.app.match.humans == 2)

    def send(self, verb: str, *arguments: "Any") -> None:
        """Applies one input now."""
        if verb in STICKS:
            x, y = arguments
            self.board.tilt(x, y, STICKS.index(verb))
        elif verb in ("press", "release"):
            self.board.set_button(arguments[0], verb == "press")
        elif verb == "reset":
            self._boot()
        elif verb == "pause":
            self._call(self.app.pause)
        elif verb == "type":
            if self.state == "initials" and not self.board.asleep:
                self._call(self.app.type_letter, arguments[0])
        else:
            raise ValueError(f"unknown input {verb}")

    def schedule(self, events: "list[Event]") -> None:
        """Has run() apply a script's events, each at its time."""
        self._events = list(reversed(events))

    def hide_own_levels(self) -> None:
        """Makes up on the title do nothing, as an old recording expects."""
        self._lists_own_levels = self.app.store.has_own_levels = False

    def run(self, ms: int) -> None:
        clock = self.board.clock
        events = self._events
        end = clock.now + ms
        while clock.now < end:
            while events and events[-1][0] <= clock.now:
                _, verb, arguments = events.pop()
                self.send(verb, *arguments)
            halted = self.error or self.board.asleep
            if clock.now >= self._next_pass and not halted:
                self._pass()
            until = end if halted else min(end, self._next_pass)
            if events:
                until = min(until, events[-1][0])
            if self.board.asleep:
                clock.stall(max(0, until - clock.now))
            else:
                clock.advance(max(0, until - clock.now))

    def _boot(self) -> None:
        self.board.reset_chip()
        load = self._runtime.boot(fake_modules(self.board, self.seed, self._runtime.files))
        self.error: Exception | None = None  # what stopped the firmware
        self.deck = load("deck").Deck(self._config)
        self.app = load("snake").boot(self.deck)
        self.app.store.has_own_levels &= self._lists_own_levels
        self._next_pass = self.now

    def _pass(self) -> None:
        wait = self._call(self.app.tick)
        if not self.error:
            self._next_pass = self.board.clock.now + wait

    def _call(self, method: "Callable[..., Any]", *arguments: "Any") -> "Any":
        """Runs firmware, unless it has stopped. An exception stops it, as on a board."""
        if not self.error:
            try:
                return method(*arguments)
            except Exception as error:
                self.error = error
                self.deck.close()
        return None
