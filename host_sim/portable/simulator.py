"""Runs the firmware on a simulated board, a pass at a time, on the virtual clock."""

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.runner import EDITING_KEYS, Reset
from host_sim.portable.threaded import Coroutine, Threaded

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


class Simulator(Threaded):
    """Does what main.py does, and hands control back between passes.

    While a game from the list has the deck, the state is "own_game" and `app` is None.

    `config` is a complete configuration, which the firmware then uses in place of its deck.json.
    """

    app: "Any" = None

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
        self.bot_names: dict[int, str] = {}  # by the snake that each steers, for the hint
        self.resets = 0  # that the code has asked for
        self._boot()

    @property
    def state(self) -> str:
        if self.error:
            return "stopped"
        return str(self.app.scene_name) if self.app else "own_game"

    @property
    def game(self) -> "Any":
        """The one under way, or None."""
        return self.app and self.app.match and self.app.match.game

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
        return not self.app or self.state == "own_game"  # a scene, in release 1.2.0

    @property
    def asks_for_a(self) -> bool:
        if self.in_own_game:
            return not self.two_at_play
        return bool(self.app.asks_for_a)

    @property
    def takes_letters(self) -> bool:
        if self.in_own_game or self.board.asleep or self.error:
            return False
        return bool(self.app.scene_row.takes_letters)

    def send(self, verb: str, *arguments: "Any") -> None:
        if verb == "pause":
            if self.app:
                self._call(self.app.pause)
        elif verb == "type" or verb in EDITING_KEYS:
            if self.takes_letters:
                self._call(self.app.type_letter, EDITING_KEYS.get(verb) or arguments[0])
        else:
            super().send(verb, *arguments)

    def _boot(self) -> None:
        self._reset_chip()
        self.app = None
        self.deck: Any = None  # first, so that the old firmware's memory is free for the new
        seed = self._seed_for_boot()
        load = self._runtime.boot(fake_modules(self.board, seed, self._runtime.files))
        self.deck = load("deck").Deck(self._config)
        self._start(load)
        self._next_pass = self.now

    def _boot_again(self) -> None:
        self.resets += 1
        super()._boot_again()

    def _seed_for_boot(self) -> int:
        return self.seed + self.resets  # or a game would be dealt the same at each start

    def _start(self, load: "Callable[[str], Any]") -> None:
        if self.deck.chosen_game:
            self._thread = Coroutine(lambda: self._play_listed(load))
        else:
            self.app = load("snake").boot(self.deck)

    def _play_listed(self, load: "Callable[[str], Any]") -> None:
        load("deck.listed").play_listed(self.deck)

    def _pass(self) -> None:
        if self._thread:
            self._call(self._resume)
            return
        wait = self._call(self.app.tick)
        if not self.error:
            self._next_pass = self.board.clock.now + wait

    def _call(self, method: "Callable[..., Any]", *arguments: "Any") -> "Any":
        """Runs firmware, unless it has stopped. An exception stops it, as on a board."""
        if not self.error:
            try:
                return method(*arguments)
            except SystemExit:  # a soft reset
                if self.app:
                    self.app.close()
                self.deck.close()
                raise Reset from None
            except Exception as error:
                self.error = error
                self.deck.close()
        return None
