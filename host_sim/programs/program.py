"""Runs a user's game or program by itself, through the firmware's loader."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from host_sim.cpython.runtime import Runtime
from host_sim.cpython.tracebacks import describe, locate, summarize
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.runner import EDITING_KEYS, Reset
from host_sim.portable.threaded import Coroutine
from host_sim.programs.flash import BESIDE, GameOnPC
from host_sim.programs.host import ADVICE_AFTER_MS, Host
from host_sim.programs.user_code import SourceCheck, UserImporter

if TYPE_CHECKING:
    from host_sim.portable.runner import Event

_CLEAN_UP_MS = 1000
_FOR_EVER_MS = 10**12


class Program(Host):
    """`config` is a complete configuration, which the program finds as its deck.json.

    With `saves_in`, its save and the settings are those of the board in that folder.
    """

    plays_itself = False

    def __init__(
        self,
        game: GameOnPC,
        runtime: Runtime,
        seed: int,
        config: dict[str, Any],
        saves_in: Path | None = None,
        check: SourceCheck = lambda _path, _source: None,
    ) -> None:
        super().__init__(Board(config))
        self._prepare(runtime, config, check)
        self._flash.add_game(game)
        if saves_in:
            self._flash.keep_save_in(saves_in, game.name)
        self.files = self._flash.looked_for
        self.reads = self._flash.reads
        self.inputs: list[Event] = []
        self.notice = ""  # shown in place of the usual hint
        self._game = game
        self._title = game.source.name or game.name
        self._seed = seed
        self._boot()
        try:
            self._pass()  # or an input at 0 ms would count as held since power-on
        except Reset:
            self._boot_again()

    @property
    def state(self) -> str:
        return "stopped" if self.error else "ended" if self._ended else "running"

    @property
    def two_at_play(self) -> bool:
        return bool(self.board.wiring["stick2"])

    @property
    def in_own_game(self) -> bool:
        return bool(self._loader and self._loader.frames)

    @property
    def names(self) -> dict[str, Any]:
        """The program's globals."""
        return self._loader.names if self._loader else {}

    @property
    def frame_ms(self) -> float:
        """From one call of update() to the next. 0 for a program with a loop of its own."""
        return 1000 / self._loader.frames.fps if self.in_own_game else 0

    def advice(self) -> str:
        """Why a program that raises nothing may seem to do nothing, or ""."""
        if self.error or not self._loader:
            return ""
        if self.in_own_game:
            return "" if self._ended else self._advice_on_update()
        return self._advice_on_own_loop()

    def hint(self) -> str:
        if self.notice:
            return self.notice
        if self.error:
            return f"{self._fault()} Save the file to try again."
        if self.board.asleep:
            return "The board is asleep. Space wakes it."
        if advice := self.advice():
            return advice
        if self._lacks_update:
            return f"{self._title} has ended. To be a game, it must define update(deck)."
        if self._ended:
            return f"{self._title} has ended. R or a save starts it again."
        return self._printed or f"{self._title}: arrows are the stick, Space is A."

    def send(self, verb: str, *arguments: Any) -> None:
        if verb not in ("pause", "type", *EDITING_KEYS):  # which only Snake understands
            self._touched = True
            self.inputs.append((self.now, verb, arguments))
            super().send(verb, *arguments)

    def interrupt(self) -> None:
        """Ends the program as Ctrl-C does on a board, so that its `finally` blocks run."""
        if self._thread and self._thread.waiting:
            self._interrupted = True
            self.board.asleep = False
            self._next_pass = self.now
            self.schedule([])
            self.run(_CLEAN_UP_MS)

    def _boot(self) -> None:
        self._reset_chip()
        self._ended = self._lacks_update = self._touched = self._shown = False
        self._loader: Any = None
        self._users_files: set[str] = set()
        self._thread = Coroutine(self._main)

    def _pass(self) -> None:
        self._resume()
        if self._loader and not self._shown:
            self._shown = any(self._loader.deck._shown)
        if self._ended:
            self.board.tone = 0
            self._next_pass = self.now + _FOR_EVER_MS

    def _advice_on_own_loop(self) -> str:
        had_time = self.now - self._began >= ADVICE_AFTER_MS
        if any(self._loader.deck._frame) and not self._shown and (had_time or self._ended):
            return "Nothing is shown until you call deck.show()."
        if self._ended or not self._touched:
            return ""
        if had_time and not self._polls:
            return "The controls are read only when you call deck.poll(5)."
        if self._misses_presses:
            return (
                f"Polls {self._poll_ms} ms apart miss short presses. Call deck.poll() every 5 ms."
            )
        return ""

    def _fault(self) -> str:
        assert self.error
        file, line = locate(self.error, self._is_users) or (self._title, None)
        where = Path(file).name + (f", line {line}" if line else "")
        return f"{where}: {summarize(self.error).rstrip('.')}."

    def _is_users(self, file: str) -> bool:
        return file in self._users_files

    # The rest runs in the program's thread.

    def _main(self) -> None:
        importer = self._importer(fake_modules(self.board, self._seed, self._flash))
        importer.load("sys").path.append(BESIDE)
        self._users_files = importer.users_files
        try:
            self._play(importer)
        except KeyboardInterrupt:
            pass
        except SystemExit as error:
            if error.code:
                self.error = error
                print(self._fault(), file=sys.stderr)
        except BaseException as error:
            self.error = error
            print(describe(error, self._is_users), file=sys.stderr)
        self._ended = True

    def _play(self, importer: UserImporter) -> None:
        deck = importer.load("deck").Deck()
        self._polls.clear()  # opening the deck reads A too
        self._busy_us = 0
        loader = self._loader = importer.load("deck.loader").Game(deck, self._game.board_path)
        try:
            loader.run()
        except ValueError as error:
            # The loader's own complaint. A script that draws nothing may still be run here.
            self._lacks_update = "update" not in loader.names and not locate(error, self._is_users)
            if not self._lacks_update:
                raise
        finally:
            if loader.frames:  # a program with its own loop may leave its picture on show
                deck.close()
