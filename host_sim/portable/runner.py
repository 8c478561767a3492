"""Runs code on a simulated board, from one wait to the next, on the virtual clock."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from host_sim.portable.hardware.board import Board

    Event = tuple[int, str, tuple[Any, ...]]  # the time in ms, a verb, and its arguments

# The inputs that a player or a script can give.
BUTTONS = ("a", "b", "x", "y", "click")
STICKS = ("stick", "stick2")
PUSHES = {"left": (-100, 0), "right": (100, 0), "up": (0, -100), "down": (0, 100)}  # in percent
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"  # of initials; a test compares the firmware's
EDITING_KEYS = {"erase": "\b", "space": " ", "enter": "\n"}  # and what each types in initials
HOLD_MS = 30  # the firmware needs 25 to notice an input


class Reset(BaseException):
    """The code has reset the board. Runner.run() catches this, and boots it again."""


class Runner:
    """A subclass supplies the code: Simulator runs the game, and Program a file of the user's."""

    def __init__(self, board: "Board") -> None:
        self.board = board
        self.error: BaseException | None = None  # what stopped the code
        self._events: list[Event] = []  # the next one is last
        self._next_pass = 0

    @property
    def now(self) -> int:
        return self.board.clock.now

    @property
    def state(self) -> str:
        raise NotImplementedError

    @property
    def two_at_play(self) -> bool:
        """Whether two people are steering."""
        raise NotImplementedError

    @property
    def asks_for_a(self) -> bool:
        """Whether the key with an A on it should press A, and not steer to the left."""
        return not self.two_at_play

    @property
    def takes_letters(self) -> bool:
        return False

    @property
    def in_own_game(self) -> bool:
        """Whether a user's update() has the controls."""
        return False

    @property
    def shortest_input_ms(self) -> int:
        """How long a key must be held to be noticed."""
        return HOLD_MS

    def score_line(self) -> str:
        return ""

    def send(self, verb: str, *arguments: "Any") -> None:
        """Applies one input now."""
        if verb in STICKS:
            x, y = arguments
            self.board.tilt(x, y, STICKS.index(verb))
        elif verb in ("press", "release"):
            self.board.set_button(arguments[0], verb == "press")
        elif verb == "reset":
            self.board.rtc_memory = b""
            self._boot()
        else:
            raise ValueError(f"unknown input {verb}")

    def schedule(self, events: "list[Event]") -> None:
        """Has run() apply a script's events, each at its time."""
        self._events = list(reversed(events))

    def run(self, ms: int) -> None:
        end = self.now + ms
        while self.now < end:
            try:
                self._run_until(end)
            except Reset:
                self._boot_again()

    def _run_until(self, end: int) -> None:
        clock = self.board.clock
        events = self._events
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
        """Resets the chip, and starts the code from its beginning."""
        raise NotImplementedError

    def _boot_again(self) -> None:
        """After a reset that the code asked for, which keeps the RTC's memory."""
        self._boot()
        self._next_pass += 1  # or code that resets at once would stop the clock

    def _pass(self) -> None:
        """Runs the code until it waits, and sets `_next_pass` to the end of that wait."""
        raise NotImplementedError
