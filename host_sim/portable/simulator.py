"""Runs the firmware on a simulated board, a pass at a time, on the virtual clock."""

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.runner import EDITING_KEYS, Runner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    class Runtime(Protocol):
        @property
        def files(self) -> object:
            """The `os` functions that work on the board's files."""

        def boot(self, modules: dict[str, object]) -> Callable[[str], Any]:
            """Returns a function that imports a fresh copy of the firmware over these modules."""


class Simulator(Runner):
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
        super().__init__(board or Board())
        self.seed = seed
        self._config = config
        self._runtime = runtime
        self._boot()

    @property
    def state(self) -> str:
        return "stopped" if self.error else str(self.app.scene_name)

    @property
    def game(self) -> "Any":
        """The one under way, or None."""
        return self.app.match and self.app.match.game

    @property
    def two_at_play(self) -> bool:
        """After the game, on a notice and in sleep, the keys are the usual ones again."""
        if self.in_own_game:
            return bool(self.board.wiring["stick2"])
        match = self.app.match
        in_game = self.app.scene_row.pausable or self.state in ("pause", "resume")
        return bool(in_game and match and match.humans == 2 and not self.board.asleep)

    @property
    def in_own_game(self) -> bool:
        return self.state == "own_game"

    @property
    def asks_for_a(self) -> bool:
        return self.in_own_game or bool(self.app.scene_row.asks_for_a)

    @property
    def takes_letters(self) -> bool:
        return self.app.scene_row.takes_letters and not (self.board.asleep or self.error)

    def send(self, verb: str, *arguments: "Any") -> None:
        if verb == "pause":
            self._call(self.app.pause)
        elif verb == "type" or verb in EDITING_KEYS:
            if self.takes_letters:
                self._call(self.app.type_letter, EDITING_KEYS.get(verb) or arguments[0])
        else:
            super().send(verb, *arguments)

    def _boot(self) -> None:
        self.board.reset_chip()
        load = self._runtime.boot(fake_modules(self.board, self.seed, self._runtime.files))
        self.error = None
        self.deck = load("deck").Deck(self._config)
        self.app = self._boot_app(load)
        self._next_pass = self.now

    def _boot_app(self, load: "Callable[[str], Any]") -> "Any":
        return load("snake").boot(self.deck)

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
