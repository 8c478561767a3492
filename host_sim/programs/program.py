"""Runs a user's file: a game, or an ordinary blocking MicroPython program."""

import io
import json
import posixpath
import sys
from collections import deque
from collections.abc import Iterator
from functools import wraps
from itertools import pairwise
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from host_sim.cpython.filesystem import FILE, FIRMWARE, AliasedFileSystem
from host_sim.cpython.tracebacks import describe, locate, summarize
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.runner import EDITING_KEYS
from host_sim.portable.threaded import Coroutine, Threaded
from host_sim.programs.user_code import Judge, UserImporter

if TYPE_CHECKING:
    from host_sim.portable.runner import Event

_SHOW_US = 500  # a rough estimate for an ESP32
_LONGEST_TAP_MS = 1000
_CLEAN_UP_MS = 1000
_FOR_EVER_MS = 10**12
_POLLS_PER_PUSH = 3  # the polls in a row that must see a push
_QUICK_PUSH_MS = 150  # on a real stick
_ADVICE_AFTER_MS = 1000

_CONFIG = "/deck.json"


def save_path(program: Path) -> str:
    """Where deck.save() writes, from the board's root."""
    return f"saves/{program.stem.lower()}.json"


class ProgramFileSystem(AliasedFileSystem):
    """A program starts in the root folder, and finds the simulated board's deck.json there.

    `save` is a file outside `root` that stands for the one of its name in /saves.
    """

    def __init__(
        self,
        root: Path,
        firmware: Path,
        config: bytes,
        aliases: dict[str, str],
        save: Path | None = None,
    ) -> None:
        super().__init__(root, firmware, aliases)
        self._config = config
        self._save = save

    def open(
        self, path: str, mode: str = "r", buffering: int = -1, encoding: str | None = None
    ) -> IO[Any]:
        """MicroPython, too, takes the last two and ignores them."""
        if posixpath.join("/", path) == _CONFIG and not mode.strip("rbt"):
            return io.BytesIO(self._config) if "b" in mode else io.StringIO(self._config.decode())
        return super().open(path, mode)

    def stat(self, path: str) -> tuple[int, ...]:
        if posixpath.join("/", path) == _CONFIG:
            return (FILE, 0, 0, 0, 0, 0, len(self._config), 0, 0, 0)
        return super().stat(path)

    def ilistdir(self, path: str = "/") -> Iterator[tuple[str, int, int]]:
        return super().ilistdir(posixpath.join("/", path))

    def listdir(self, path: str = "/") -> list[str]:
        return [entry[0] for entry in self.ilistdir(path)]

    def _on_host(self, path: str) -> Path:
        path = posixpath.join("/", path)
        if self._save and path.removesuffix(".new") == f"/saves/{self._save.name}":
            return self._save.with_name(posixpath.basename(path))
        return super()._on_host(path)

    def _to_change(self, path: str) -> Path:
        file = super()._to_change(posixpath.join("/", path))
        if self._save and file.parent == self._save.parent:
            file.parent.mkdir(parents=True, exist_ok=True)
        return file


class Program(Threaded):
    """`config` is a complete configuration, which the program finds as its deck.json."""

    plays_itself = False

    def __init__(
        self,
        path: Path,
        root: Path,
        seed: int,
        config: dict[str, Any],
        save: Path | None = None,
        judge: Judge = lambda _path, _source: None,
        aliases: dict[str, str] | None = None,
        firmware: Path = FIRMWARE,
    ) -> None:
        super().__init__(Board(config))
        self.path = path
        self.files = {path}  # the user's, as far as they have been imported
        self._flash = ProgramFileSystem(
            root, firmware, json.dumps(config).encode(), aliases or {}, save
        )
        self.reads = self._flash.reads
        self.reads.in_user_code = lambda: True
        self.inputs: list[Event] = []
        self._judge = judge
        self._seed = seed
        self._firmware = firmware
        self._boot()
        self._pass()  # or an input at 0 ms would count as held since power-on

    @property
    def state(self) -> str:
        return "stopped" if self.error else "ended" if self._thread.ended else "running"

    @property
    def two_at_play(self) -> bool:
        return bool(self.board.wiring["stick2"])

    @property
    def in_own_game(self) -> bool:
        return self._is_game

    @property
    def shortest_input_ms(self) -> int:
        """A terminal reports no key release, so a key is held until a slow loop has seen it."""
        needed = min(_POLLS_PER_PUSH * self._usage.poll_ms, _LONGEST_TAP_MS)
        return max(needed, super().shortest_input_ms)

    def advice(self) -> str:
        """Why a program that raises nothing may seem to do nothing, or ""."""
        if self.error or self._is_game:
            return ""
        drawn = self._deck is not None and any(self._deck._frame)
        return self._usage.advice(self.now, drawn, self._thread.ended)

    def hint(self) -> str:
        if self.error:
            return f"{self._fault()} Save the file to try again."
        if advice := self.advice():
            return advice
        if self._thread.ended:
            return f"{self.path.name} has ended. R or a save starts it again."
        return self._printed or f"{self.path.name}: arrows are the stick, Space is A."

    def send(self, verb: str, *arguments: Any) -> None:
        if verb not in ("pause", "type", *EDITING_KEYS):  # which only the game understands
            self._usage.touched = True
            self.inputs.append((self.now, verb, arguments))
            super().send(verb, *arguments)

    def interrupt(self) -> None:
        """Ends the program as Ctrl-C does on a board, so that its `finally` blocks run."""
        if self._thread.waiting:
            self._interrupted = True
            self.board.asleep = False
            self._next_pass = self.now
            self.schedule([])
            self.run(_CLEAN_UP_MS)

    def _boot(self) -> None:
        """As after a power cut: the old thread is never continued, so it cleans nothing up."""
        self.board.reset_chip()
        self.error = None
        self._interrupted = self._resetting = self._is_game = False
        self._printed = ""
        self._usage = _DeckUsage(self.now)
        self._deck: Any = None
        self._busy_us = 0
        self._busy_since = self._next_pass = self.now
        self._thread = Coroutine(self._main)

    def _pass(self) -> None:
        self._resume()
        if self._thread.ended:
            self.board.tone = 0
            self._next_pass = self.now + _FOR_EVER_MS

    def _fault(self) -> str:
        assert self.error
        file, line = locate(self.error, self._is_users) or (str(self.path), None)
        where = Path(file).name + (f", line {line}" if line else "")
        return f"{where}: {summarize(self.error).rstrip('.')}."

    def _is_users(self, file: str) -> bool:
        return Path(file) in self.files

    # The rest runs in the program's thread.

    def _main(self) -> None:
        flash, folder = self._flash, self.path.parent
        modules = fake_modules(self.board, self._seed, flash)
        importer = UserImporter(
            modules,
            flash.open,
            folder,
            self.files,
            self._step,
            self._print,
            self._judge,
            self._firmware,
        )
        try:
            deck_class = importer.load("deck").Deck
            deck_class.game_name = self.path.stem.lower()
            self._watch(deck_class)
            importer.run(self.path, "__main__")
            names = vars(importer.load("__main__"))
            self._is_game = "update" in names and self._deck is None
            if self._is_game:
                importer.load("deck.runner").run(names)
        except KeyboardInterrupt:
            pass
        except SystemExit as error:
            if error.code:
                self.error = error
                print(self._fault(), file=sys.stderr)
        except BaseException as error:
            self.error = error
            print(describe(error, self._is_users), file=sys.stderr)

    def _watch(self, deck_class: Any) -> None:
        init, poll, show = deck_class.__init__, deck_class.poll, deck_class.show

        def noted_init(deck: object, config: object = None) -> None:
            init(deck, config)
            self._deck = deck

        @wraps(poll)  # so that a wrong call is reported under the method's own name
        def noted_poll(deck: object, ms: int) -> None:
            self._usage.note_poll(self.now)
            poll(deck, ms)

        @wraps(show)
        def timed_show(deck: object) -> None:
            self._usage.shown = True
            self._busy_us += _SHOW_US
            show(deck)

        deck_class.__init__ = wraps(init)(noted_init)
        deck_class.poll, deck_class.show = noted_poll, timed_show

    def _print(self, *values: object, **options: Any) -> None:
        print(*values, **options)
        self._printed = " ".join(" ".join(map(str, values)).split())


class _DeckUsage:
    """Watches how a program uses its Deck, to explain a dark panel or dead controls."""

    def __init__(self, now: int) -> None:
        self._began = now
        self._polls: deque[int] = deque(maxlen=_POLLS_PER_PUSH + 1)
        self.shown = False
        self.touched = False

    def note_poll(self, now: int) -> None:
        self._polls.append(now)

    @property
    def poll_ms(self) -> int:
        """The shortest of the latest gaps, so that one pause does not count."""
        return min((later - earlier for earlier, later in pairwise(self._polls)), default=0)

    def advice(self, now: int, drawn: bool, ended: bool) -> str:
        had_time = now - self._began >= _ADVICE_AFTER_MS
        if drawn and not self.shown and (had_time or ended):
            return "Nothing is shown until you call deck.show()."
        if ended or not self.touched:
            return ""
        if had_time and not self._polls:
            return "The controls are read only when you call deck.poll(5)."
        if _POLLS_PER_PUSH * self.poll_ms > _QUICK_PUSH_MS:
            return f"Polls {self.poll_ms} ms apart miss short presses. Call deck.poll() every 5 ms."
        return ""
