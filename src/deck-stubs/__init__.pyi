# Made from the firmware by `make types`. Do not edit.

from collections.abc import Callable, Sequence
from typing import Any, Literal

WIDTH: int

HEIGHT: int

class Deck:
    """Call poll(), read the sticks and buttons, draw on `canvas`, call show(), and rest().

    A pixel of the canvas has two bits: 1 is red, 2 is green, and 3 is both, which looks amber.
    `stick` may be a DPad of four buttons, which has the same attributes.
    Where the board lacks a part, `stick2` or `b` is false, or a name is not in `buttons`.
    `fault` is what was wrong with deck.json, or "". If the panel's settings cannot be trusted, no
    pin is driven and `panel.present` is False."""
    game_name: str
    import_module: Any
    latest: Any
    opened_again: bool
    panel: Panel
    chosen_game: str
    ended_game: str
    ended_game_fault: str
    stick: Stick | DPad
    stick2: Stick | _Missing
    buttons: dict[str, Button]
    fault: str
    canvas: FrameBuffer
    a: Button
    b: Button | _Missing
    buttons_steer: bool
    pause_with_two: Button
    touched: bool
    speaker: Speaker
    seed: int
    closed: bool
    def __init__(self, config: dict[str, Any] | None=None) -> None:
        ...
    def poll(self, ms: int) -> None:
        """Samples the controls and keeps the tune going. `ms` is the time since the last call."""
    def show(self) -> None:
        """Sends the canvas to the panel, if it has changed. An OLED may take several passes."""
    def text(self, text: object, x: int, y: int, color: int=2) -> None:
        """Draws it in capitals, 5 pixels high."""
    def message(self, text: object, y: int=5, color: int=2) -> None:
        """Draws it centred on a dark band. Call this in every frame, and a long one scrolls."""
    def sprite(self, rows: Sequence[str], x: int, y: int) -> None:
        """Draws rows of text: r is red, g green and a amber, and a dot is transparent."""
    def save(self, values: dict[str, Any]) -> None:
        """Keeps a small dict for this game. A power cut leaves the old one or the new."""
    def load(self) -> dict[str, Any]:
        ...
    def rest(self, ms: int) -> None:
        """Waits with the core halted, where sleep_ms() would spin. It may take Timer(3).

            A poll halts the core until an interrupt. The system's own comes only every 10 ms.
            """
    def stall(self) -> None:
        """Call this before an import, a write, a print or a collection. The next show() ends it."""
    def fall_asleep(self) -> None:
        """Goes dark and silent. The canvas is kept."""
    def sleep(self) -> bool:
        """Call this in place of poll() after fall_asleep(). False once A has been pressed."""
    def close(self) -> None:
        """Leaves the board dark and silent."""

class Panel:
    present: bool
    blocks_ms: int
    brightness: int
    one_color: bool
    shaped: bool
    shapes: Callable[..., int] | None
    usual_shapes: Callable[..., int] | None
    polled: bool
    timer: Any | None
    def poll(self, ms: int) -> bool:
        """Lets time pass. Returns whether show() is wanted even if the frame has not changed."""
    def show(self, frame: bytearray) -> None:
        ...
    def reshape(self, x: int, y: int, size: int) -> None:
        """Says that a square of pixels has new shapes, though perhaps the same colours."""
    def answers(self) -> bool:
        """False if the panel is known to be missing. Most kinds cannot tell."""
    def stall(self) -> None:
        """Called before the CPU is busy for long. The panel must be safe until the next show()."""
    def hold(self, held: bool) -> None:
        """Turns the pins' hold on before a light sleep, so that they do not float, or off after."""
    def darken(self) -> None:
        """Goes dark until the next show()."""
    def close(self) -> None:
        """Goes dark and stops."""

class Stick:
    x: Axis
    y: Axis
    dx: int
    dy: int
    @property
    def held_x(self) -> int:
        """-1 or 1 for as long as the stick is held left or right."""
    @property
    def held_y(self) -> int:
        """-1 or 1 for as long as the stick is held up or down."""
    def poll(self, ms: int) -> bool:
        """Returns whether a push began."""

class DPad:
    x: ButtonAxis
    y: ButtonAxis
    dx: int
    dy: int
    @property
    def held_x(self) -> int:
        ...
    @property
    def held_y(self) -> int:
        ...
    def poll(self, ms: int) -> bool:
        """Returns whether a push began."""
    def read(self) -> bool:
        """In place of poll(), for buttons that have been polled in this pass."""

class _Missing:
    pressed: bool
    down: bool
    dx: int
    dy: int
    held_x: int
    held_y: int
    def __bool__(self) -> Literal[False]:
        ...

class Button:
    level: int
    down: bool
    pressed: bool
    def poll(self, ms: int) -> bool:
        """Returns whether the button is down."""
    def is_closed(self) -> bool:
        """The contact as it is now, with no debouncing and no branch, for a timer's callback."""
    def ignore_press(self) -> None:
        """Marks the button as already down, so that the current press is not reported."""

class FrameBuffer:
    def pixel(self, x: int, y: int, color: int=..., /) -> int | None:
        ...
    def fill(self, color: int, /) -> None:
        ...
    def fill_rect(self, x: int, y: int, width: int, height: int, color: int, /) -> None:
        ...
    def hline(self, x: int, y: int, width: int, color: int, /) -> None:
        ...
    def vline(self, x: int, y: int, height: int, color: int, /) -> None:
        ...
    def rect(self, x: int, y: int, width: int, height: int, color: int, filled: bool=False, /) -> None:
        ...
    def line(self, x1: int, y1: int, x2: int, y2: int, color: int, /) -> None:
        ...
    def ellipse(self, x: int, y: int, x_radius: int, y_radius: int, color: int, filled: bool=False, quadrants: int=15, /) -> None:
        ...
    def poly(self, x: int, y: int, coordinates: Any, color: int, filled: bool=False, /) -> None:
        ...
    def scroll(self, dx: int, dy: int, /) -> None:
        """What is uncovered keeps its old pixels."""
    def blit(self, source: Any, x: int, y: int, key: int=..., palette: Any=None, /) -> None:
        """The source and the palette may be tuples: (buffer, width, height, format[, stride])."""
    def text(self, *_: object) -> None:
        ...

class Speaker:
    present: bool
    muted: bool
    def play(self, tune: Sequence[float]) -> None:
        """Starts a tune in place of the current one: Hz, ms, Hz, ms and so on. 0 Hz is a rest."""
    def poll(self, ms: int) -> None:
        ...

class Axis:
    reading: Any
    rest: Any
    def tilt(self) -> int:
        """Samples the axis. Returns percent of the travel from the rest point to that end."""
    def is_far_positive(self) -> bool:
        """Whether it is pushed right or down now. It has no branch, for a timer's callback."""
    def check_rest(self) -> None:
        """Steps the states. Called every 64 ms, so 8 checks are half a second, and 48 are three."""

class ButtonAxis:
    negative: Button
    positive: Button
    def tilt(self) -> int:
        """In percent, as an Axis gives it."""
    def is_far_positive(self) -> bool:
        ...
