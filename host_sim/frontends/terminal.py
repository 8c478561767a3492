"""The panel in a terminal, two columns to an LED or to a cell of an OLED."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from io import StringIO

import blessed

from host_sim.frontends import oled
from host_sim.frontends.live import COMMAND_KEYS, HELP, Unavailable
from host_sim.portable.controls import Controls
from host_sim.portable.frames import HEIGHT, WIDTH, as_text
from host_sim.portable.simulator import Simulator

# Each key's control and player.
_CONTROLS: dict[str, tuple[str, int]] = {
    "KEY_UP": ("up", 0),
    "KEY_LEFT": ("left", 0),
    "KEY_DOWN": ("down", 0),
    "KEY_RIGHT": ("right", 0),
    "w": ("up", 1),
    "a": ("left", 1),
    "s": ("down", 1),
    "d": ("right", 1),
    " ": ("a", 0),
    "KEY_ENTER": ("a", 0),
    "b": ("b", 0),
    "KEY_BACKSPACE": ("b", 0),
}
_PLAIN_LEDS = {".": "  ", "#": "# ", "*": "* ", "@": "@ "}
_CTRL_C = "\x03"
_ESCAPE_SECONDS = 0.1  # how long Esc waits to see whether it starts an arrow key
_INSIDE = 2 * WIDTH
_COLUMNS, _ROWS = _INSIDE + 2, HEIGHT + 3
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Terminal:
    def __init__(self, sim: Simulator, term: blessed.Terminal, colour: bool) -> None:
        self._sim = sim
        self._term = term
        self._leds = str.maketrans(_coloured_leds(term) if colour else _PLAIN_LEDS)
        self._white = term.bright_white_on_black if colour else str
        self._has_braille = oled.can_encode_braille(getattr(term.stream, "encoding", "ascii"))
        self._size = (0, 0)
        self._lines: list[str] = []

    def read_input(self, controls: Controls) -> list[str]:
        commands = []
        while key := self._term.inkey(timeout=0, esc_delay=_ESCAPE_SECONDS):
            if key == _CTRL_C:
                raise KeyboardInterrupt
            if binding := _CONTROLS.get(key.name or "") or _CONTROLS.get(key.lower()):
                controls.tap(*binding)
            elif key.lower() in COMMAND_KEYS:
                commands.append(COMMAND_KEYS[key.lower()])
        return commands

    def show(self, hint: str, helping: bool) -> None:
        term = self._term
        width, height = size = (term.width, term.height)
        output = ""
        if size != self._size:
            self._size, self._lines = size, []
            output = term.clear
        if width < _COLUMNS or height < _ROWS:
            lines = [f"Enlarge to {_COLUMNS}x{_ROWS}, or X to quit."[:width]]
        else:
            lines = self._picture(hint, helping)
        left, top = max(0, (width - _COLUMNS) // 2), max(0, (height - _ROWS) // 2)
        for row, line in enumerate(lines):
            if self._lines[row : row + 1] != [line]:
                output += term.move_xy(left, top + row) + line
        self._lines = lines
        if output:
            print(output, end="", file=term.stream, flush=True)

    def _picture(self, hint: str, helping: bool) -> list[str]:
        if helping:
            rows = [""]
            for keys, meaning in HELP:
                rows += [f"{keys:>26}   {meaning}", ""]
            rows = [row.ljust(_INSIDE) for row in rows + [""] * (HEIGHT - len(rows))]
        elif self._has_braille and (pixels := oled.pixels_of(self._sim.board)):
            rows = [self._white(row) for row in oled.braille(pixels)]
        else:
            rows = as_text(self._sim.board.frame()).translate(self._leds).splitlines()
        wall = f"+{'-' * _INSIDE}+"
        return [wall, *(f"|{row}|" for row in rows), wall, hint.center(_COLUMNS - 1)]


def _coloured_leds(term: blessed.Terminal) -> dict[str, str]:
    """Background colours, which need no particular font or encoding."""
    red: str
    green: str
    amber: str
    if term.number_of_colors >= 256:
        paint = term.on_color_rgb
        off = paint(0, 0, 0) + term.color_rgb(48, 48, 48) + " ."
        red, green, amber = paint(255, 0, 0), paint(0, 215, 0), paint(255, 175, 0)
    else:
        off = term.on_black + "  "
        red, green, amber = term.on_red, term.on_green, term.on_yellow
    leds = {".": off, "#": red + "  ", "*": green + "  ", "@": amber + "  "}
    return {symbol: led + term.normal for symbol, led in leds.items()}


@contextmanager
def open_terminal(sim: Simulator) -> Iterator[Terminal]:
    """Takes over the terminal, and gives it back however the game ends."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Unavailable("input or output is not a terminal")
    if os.environ.get("TERM") == "dumb":
        raise Unavailable("a terminal with TERM=dumb cannot move its cursor")
    # blessed takes NO_COLOR to forbid moving the cursor too.
    no_colour = os.environ.pop("NO_COLOR", "")
    term = blessed.Terminal()
    if no_colour:
        os.environ["NO_COLOR"] = no_colour
    printed = StringIO()
    with ExitStack() as stack:
        # What the firmware prints would tear the picture, so it is shown afterwards.
        stack.callback(lambda: print(printed.getvalue(), end=""))
        for number in _ENDING_SIGNALS:
            previous = signal.signal(number, lambda caught, _: sys.exit(128 + caught))
            stack.callback(signal.signal, number, previous)
        stack.enter_context(term.raw())
        stack.enter_context(term.fullscreen())
        stack.enter_context(term.hidden_cursor())
        stack.enter_context(redirect_stdout(printed))
        stack.enter_context(redirect_stderr(printed))
        yield Terminal(sim, term, colour=not no_colour and term.number_of_colors >= 8)
