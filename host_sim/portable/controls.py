"""Turns keys and gamepads into stick and button input that lasts long enough to be noticed."""

from host_sim.portable.limits import WAY_OUT_MS
from host_sim.portable.runner import BUTTONS, LETTERS, PUSHES, STICKS, Runner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable

_PAD = {"up": "y", "right": "b", "down": "a", "left": "x"}  # where there is no second stick
WASD = {"w": "up", "a": "left", "s": "down", "d": "right"}
_LIKE_A = ("A", "\u0410", "\u0430", "\u0391", "\u03b1")  # MicroPython's upper() knows only ASCII
KEY_BUTTONS = {"space": "a", "enter": "a", "erase": "b"}  # where no initials are being typed
_FIRST_REPEAT_MS, _REPEAT_MS = 700, 100  # a held key repeats within these times
_DOUBLE_MS = 400  # two presses of a key within this time may be one that was doubled
_PAD_TILT = 50  # percent
_BACKLOG = 8  # four taps; more than that is a key repeating, and would play on after it is let go


class _Channel:
    """A stick or a button. It takes each state in turn, None being at rest."""

    def __init__(self, name: str, apply: "Callable[[str, str | None], None]") -> None:
        self._name = name
        self._apply = apply
        self._free_at = 0
        self._held_until: int | None = None
        self._held: list[tuple[Hashable, str]] = []  # in order, which MicroPython's dicts are not
        self.state: str | None = None
        self.waiting: list[str | None] = []

    def hold(self, source: "Hashable", control: str) -> None:
        if (source, control) not in self._held:
            self._follow(self._held + [(source, control)])

    def hold_until(self, control: str, end: int) -> None:
        self._held_until = end
        self._follow([("tap", control)])

    def let_go(self, source: "Hashable") -> None:
        self._follow([pair for pair in self._held if pair[0] != source])

    def _follow(self, held: "list[tuple[Hashable, str]]") -> None:
        self._held = held
        latest = held[-1][1] if held else None
        if latest != (self.waiting[-1] if self.waiting else self.state):
            self.waiting.append(latest)

    def step(self, now: int, hold_ms: int) -> None:
        if self._held_until is not None and now >= self._held_until:
            self._held_until = None
            self.let_go("tap")
        if self.waiting and now >= self._free_at:
            self.state = self.waiting.pop(0)
            self._free_at = now + hold_ms
            self._apply(self._name, self.state)

    def drop(self) -> None:
        """Comes to rest at once, and forgets what was waiting."""
        self._held, self.waiting = [], []
        if self.state:
            self.state = None
            self._apply(self._name, None)

    def next_change(self) -> int | None:
        return self._free_at if self.waiting else self._held_until


class Controls:
    """A control is "a", "b", a direction or one of KEY_BUTTONS. A source is whatever holds it.

    Players are 0 and 1. Unless two people are playing, both work the first stick.
    """

    def __init__(self, sim: Runner) -> None:
        self._sim = sim
        self.presses = 0
        self._tilts = [(0, 0), (0, 0)]  # by player
        self._two_at_play = False
        self._last_tap = ("", 0, False)  # the control, its time, and whether it was typed
        self._last_steered = ("", 0)  # the last letter key that was not typed, and its time
        self._channels = {
            name: _Channel(name, self._move_stick if name in STICKS else self._move_button)
            for name in STICKS + BUTTONS
        }

    def hold(self, source: "Hashable", control: str, player: int = 0) -> None:
        self.presses += 1
        if control in KEY_BUTTONS and self._sim.takes_letters:
            self._sim.send(control)
        elif channel := self._channel(control, player):
            channel.hold(source, KEY_BUTTONS.get(control, control))

    def let_go(self, source: "Hashable") -> None:
        for channel in self._channels.values():
            channel.let_go(source)

    def tap(self, control: str, player: int = 0) -> None:
        """For a terminal, which reports no key-up and repeats a key that is held."""
        if not self._repeats_in_signing(control) and (channel := self._channel(control, player)):
            unfinished = [state for state in [channel.state] + channel.waiting if state]
            repeated = control in PUSHES and unfinished[-1:] == [control]
            if self._sim.in_own_game:  # which may ask what is held: bridge the gap to the repeat
                self.presses += 1
                channel.hold_until(KEY_BUTTONS.get(control, control), self._sim.now + _REPEAT_MS)
            elif not repeated and len(channel.waiting) < _BACKLOG:
                self.hold("tap", control, player)
                self.let_go("tap")

    def _repeats_in_signing(self, control: str) -> bool:
        """A held Space or Enter must neither sign for the player, nor start a game afterwards."""
        last, at, typed = self._last_tap
        now, signing = self._sim.now, self._sim.takes_letters
        finished = typed and (control == "enter" or not signing)
        wait_ms = _FIRST_REPEAT_MS if finished else _REPEAT_MS if signing else 0
        repeats = control == last and control in ("space", "enter") and now - at < wait_ms
        self._last_tap = (control, now, typed if repeats else signing)
        return repeats

    def press_letter(self, source: "Hashable", letter: str, position: str) -> bool:
        """Holds a letter or digit key until let_go(). False if the game has no use for it.

        `letter` is what the layout prints. `position` is "w", "a", "s" or "d" for the keys that
        are in those places on a US keyboard, and otherwise "".
        """
        return self._use_letter(letter, position, lambda *meaning: self.hold(source, *meaning))

    def tap_letter(self, letter: str) -> bool:
        """The same for a terminal, which knows neither places nor key-ups."""
        self._last_tap = ("", 0, False)
        return self._use_letter(letter, letter.lower() if letter.lower() in WASD else "", self.tap)

    def _use_letter(self, letter: str, position: str, press: "Callable[[str, int], None]") -> bool:
        sim = self._sim
        letter = letter.upper()
        latin = len(letter) == 1 and letter in LETTERS
        # Cyrillic and Greek have a letter that looks like A, and a Latin A printed in its US place.
        is_a = letter in _LIKE_A or (position == "a" and not latin)
        if latin and sim.takes_letters:
            self._type(letter)
            return True
        self._last_steered = (letter, sim.now)
        if is_a and sim.asks_for_a:
            press("a", 0)
        elif position:
            press(WASD[position], 1)
        elif letter == "B":
            press("b", 0)
        else:
            return False
        return True

    def _type(self, letter: str) -> None:
        """Only this side knows that the letter is on the key which has just opened the initials."""
        last, at = self._last_steered
        if letter == last and self._sim.now - at < _DOUBLE_MS:
            self._last_steered = (letter, self._sim.now)  # for as long as it is drummed
        else:
            self._last_steered = ("", 0)
            self.presses += 1
            self._sim.send("type", letter)

    def leave_game(self) -> None:
        """Holds A and down for the player, since a terminal cannot report two keys at once."""
        if self._sim.state == "own_game":
            self.presses += 1
            end = self._sim.now + WAY_OUT_MS
            self._channels["a"].hold_until("a", end)
            self._channels["stick"].hold_until("down", end)

    def leave(self) -> None:
        """The player is going: nothing stays held, a game pauses, and what is unsaved is saved."""
        tilted = self._tilts != [(0, 0), (0, 0)]
        self._tilts = [(0, 0), (0, 0)]
        for channel in self._channels.values():
            channel.drop()
        if tilted:
            for stick in STICKS:
                self._move_stick(stick, None)
        self._sim.send("pause")

    def tilt(self, x: int, y: int, player: int = 0) -> None:
        """Where an analog stick is, in percent. A direction key overrides it while held."""
        before, self._tilts[player] = self._tilts[player], (x, y)
        part = self._steering(player)
        if part in STICKS:
            if self._channels[part].state is None:
                self._move_stick(part, None)
        elif (direction := _direction(x, y)) != _direction(*before):
            self.let_go("tilt")
            if direction:
                self.hold("tilt", direction, player)

    def run(self, ms: int) -> None:
        """Advances the simulator, stopping wherever queued input is due."""
        sim = self._sim
        end = sim.now + ms
        while sim.now < end:
            for channel in self._channels.values():
                channel.step(sim.now, sim.shortest_input_ms)
            changes = (channel.next_change() for channel in self._channels.values())
            sim.run(min([end] + [at for at in changes if at is not None]) - sim.now)
            if sim.two_at_play != self._two_at_play:
                self._two_at_play = sim.two_at_play
                self._hand_over()

    def _hand_over(self) -> None:
        """Player 2's analog stick now works another part, and must not leave the old one tilted."""
        if self._tilts[1] != (0, 0):
            self._tilts[1] = (0, 0)
            self.let_go("tilt")
            for stick in STICKS:
                self._move_stick(stick, self._channels[stick].state)

    def _steering(self, player: int) -> str:
        if player == 0 or not self._sim.two_at_play:
            return "stick"
        return "stick2" if self._sim.board.wiring["stick2"] else "pad"

    def _channel(self, control: str, player: int) -> _Channel | None:
        if control in PUSHES:
            part = self._steering(player)
            return self._channels[_PAD[control] if part == "pad" else part]
        control = KEY_BUTTONS.get(control, control)
        if self._steering(1) == "pad":  # A and B would steer player 2
            return self._channels["click"] if control == "a" else None
        return self._channels[control]

    def _move_stick(self, stick: str, direction: str | None) -> None:
        tilts = [tilt for player, tilt in enumerate(self._tilts) if self._steering(player) == stick]
        self._sim.send(stick, *(PUSHES[direction] if direction else furthest(tilts)))

    def _move_button(self, button: str, state: str | None) -> None:
        self._sim.send("press" if state else "release", button)


def furthest(tilts: list[tuple[int, int]]) -> tuple[int, int]:
    """The largest tilt. When two sticks steer one snake, the idle one's jitter is ignored."""
    return max(tilts, key=lambda tilt: abs(tilt[0]) + abs(tilt[1]), default=(0, 0))


def _direction(x: int, y: int) -> str | None:
    if max(abs(x), abs(y)) < _PAD_TILT:
        return None
    return max(PUSHES, key=lambda name: PUSHES[name][0] * x + PUSHES[name][1] * y)
