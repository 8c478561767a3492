"""The panel in a terminal, two columns to an LED or to a cell of an OLED."""

import os
import re
import signal
import sys
import textwrap
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from io import StringIO

import blessed
from blessed.keyboard import Keystroke

from host_sim.cpython.printable import printable
from host_sim.frontends import oled
from host_sim.frontends.live import COMMAND_KEYS, HELP, Unavailable, command_keys
from host_sim.frontends.signals import Signals
from host_sim.portable.controls import Controls
from host_sim.portable.frames import HEIGHT, WIDTH, as_text
from host_sim.portable.runner import Runner

_CONTROLS = {
    "KEY_UP": "up",
    "KEY_LEFT": "left",
    "KEY_DOWN": "down",
    "KEY_RIGHT": "right",
    " ": "space",
    "KEY_ENTER": "enter",
    "KEY_BACKSPACE": "erase",
}
# A terminal reports no places, so the usual Cyrillic layout is read as the Latin on its keys.
_LATIN = str.maketrans("\u0446\u0444\u044b\u0432\u0438\u043a\u0440\u0447\u0434", "wasdbrhxl")
# The terminal is asked to report the focus, and to mark what is pasted.
_REPORT, _STOP_REPORTING = "\x1b[?1004h\x1b[?2004h", "\x1b[?1004l\x1b[?2004l"
_ESC, _FOCUS_LOST, _PASTE = "\x1b", "\x1b[O", "\x1b[200~"
# blessed hands over a sequence that it does not know in pieces, which would pass for keys.
_SEQUENCE = re.compile(
    r"""\x1b+ (?: \[200~ .*? \x1b\[201~             # a paste
                | \[M ...                           # a click
                | \[ (?!200~|M) \[?+ [ -?]* [@-~]   # a special key, or a report
                | O [0-?]* [@-~]                    # a function key
                | [\]P_^] .*? (?:\x07|\x1b\\)       # a reply with text
                | [^\[O\]P_^\x1b] )                 # a key with Alt""",
    re.VERBOSE | re.DOTALL,
)
_JOB_SIGNALS = [getattr(signal, name) for name in ("SIGTSTP", "SIGCONT") if hasattr(signal, name)]
_PLAIN_LEDS = {".": "  ", "#": "# ", "*": "* ", "@": "@ "}
_CTRL_C = "\x03"
_ESCAPE_SECONDS = 0.1  # how long Esc waits to see whether it starts an arrow key
_PASTE_SECONDS = 2  # and a paste for its end
_INSIDE = 2 * WIDTH
_COLUMNS, _ROWS = _INSIDE + 2, HEIGHT + 3


class Terminal:
    def __init__(self, sim: Runner, term: blessed.Terminal, colour: bool) -> None:
        self._sim = sim
        self._term = term
        self._leds = str.maketrans(_coloured_leds(term) if colour else _PLAIN_LEDS)
        self._white = term.bright_white_on_black if colour else str
        self._encoding = getattr(term.stream, "encoding", "ascii")
        self._has_braille = oled.can_encode_braille(self._encoding)
        self._size = (0, 0)
        self._lines: list[str] = []
        self._fits = True
        self._signal = 0
        self.modes = ExitStack()  # closing it gives the terminal back

    def take_over(self) -> None:
        term = self._term
        for mode in (term.raw(), term.fullscreen(), term.hidden_cursor()):
            self.modes.enter_context(mode)
        print(_REPORT, end="", file=term.stream, flush=True)
        self.modes.callback(print, _STOP_REPORTING, end="", file=term.stream, flush=True)
        self._size, self._signal = (0, 0), 0

    def note_signal(self, number: int, _frame: object) -> None:
        self._signal = number

    def attach(self, sim: Runner) -> None:
        self._sim = sim

    def read_input(self, controls: Controls) -> list[str]:
        commands = []
        if self._signal:  # a shell is about to have the terminal, or has had it
            self.modes.close()
            if self._signal == signal.SIGTSTP:
                signal.raise_signal(signal.SIGSTOP)
            self.take_over()
            commands.append("away")
        fitted, self._fits = self._fits, self._term.width >= _COLUMNS and self._term.height >= _ROWS
        if fitted and not self._fits:
            commands.append("away")
        while key := self._read_key():
            if key == _CTRL_C:
                raise KeyboardInterrupt
            letter = key.lower().translate(_LATIN)
            if key == _FOCUS_LOST:
                commands.append("away")
            elif not self._fits:  # nothing may start that cannot be seen
                commands += ["quit"] if COMMAND_KEYS.get(letter) == "quit" else []
            elif control := _CONTROLS.get(key.name or "") or _CONTROLS.get(key):
                controls.tap(control)
            elif not controls.tap_letter(letter) and letter in COMMAND_KEYS:
                commands.append(COMMAND_KEYS[letter])
        return commands

    def _read_key(self) -> Keystroke:
        """A key, or the whole of a sequence."""
        term = self._term
        key = term.inkey(timeout=0, esc_delay=_ESCAPE_SECONDS)
        if not key.startswith(_ESC):
            return key
        text = key + term.flushinp()
        while not (whole := _SEQUENCE.match(text)):
            seconds = _PASTE_SECONDS if text.startswith(_PASTE) else _ESCAPE_SECONDS
            if not (term.kbhit(seconds) and (more := term.flushinp())):
                return Keystroke(text)
            text += more
        term.ungetch(text[whole.end() :])
        return key if key == whole[0] else Keystroke(whole[0])

    def show(self, hint: str, helping: bool) -> None:
        term = self._term
        width, height = size = (term.width, term.height)
        output = ""
        if size != self._size:
            self._size, self._lines = size, []
            output = term.clear
        if width < _COLUMNS or height < _ROWS:
            lines = [f"Enlarge to {_COLUMNS}x{_ROWS}, or Esc to quit."[:width]]
        else:
            lines = self._picture(printable(hint, self._encoding), helping, height)
        left, top = max(0, (width - _COLUMNS) // 2), max(0, (height - _ROWS) // 2)
        for row, line in enumerate(lines):
            if self._lines[row : row + 1] != [line]:
                output += term.move_xy(left, top + row) + line
        self._lines = lines
        if output:
            print(output, end="", file=term.stream, flush=True)

    def _picture(self, hint: str, helping: bool, height: int) -> list[str]:
        if helping:
            rows = []
            for keys, meaning in HELP:
                rows += [f"{keys:>26}   {meaning}", ""]
            rows = [row.ljust(_INSIDE) for row in rows + [""] * (HEIGHT - len(rows))]
        elif self._has_braille and (pixels := oled.pixels_of(self._sim.board)):
            rows = [self._white(row) for row in oled.braille(pixels)]
        else:
            rows = as_text(self._sim.board.frame()).translate(self._leds).splitlines()
        labels = self._sim.score_line(), command_keys(self._sim)
        edge = "----".join(f" {text} " for text in labels if text)
        if len(edge) > _INSIDE:  # a maze's long score line
            edge = f" {self._sim.score_line()} "
        top, bottom = f"+{'-' * _INSIDE}+", f"+{edge:-^{_INSIDE}}+"
        first, second, *_ = *textwrap.wrap(hint, _COLUMNS - 1), "", ""
        if height > _ROWS:
            below = [bottom, first, second]
        elif second:  # a long hint takes the place of the frame's lower edge
            top, below = bottom, [first, second]
        else:
            below = [bottom, first]
        # The last cell of the last row is left alone: some terminals scroll when it is written.
        below = [*(line.center(_COLUMNS) for line in below[:-1]), below[-1].center(_COLUMNS - 1)]
        return [top, *(f"|{row}|" for row in rows), *below]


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


class _Latest(StringIO):
    """Forgets the oldest text, or a program that prints in a loop would fill the memory."""

    _KEPT = 100_000  # characters

    def write(self, text: str) -> int:
        if self.tell() > 2 * self._KEPT:
            kept = self.getvalue()[-self._KEPT :]
            self.seek(0)
            self.truncate()
            super().write("(Earlier output is left out.)\n" + kept.split("\n", 1)[-1])
        return super().write(text)


@contextmanager
def open_terminal(sim: Runner) -> Iterator[Terminal]:
    """Takes over the terminal, and gives it back however the game ends."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Unavailable("input or output is not a terminal")
    if os.environ.get("TERM") == "dumb":
        raise Unavailable("a terminal with TERM=dumb cannot move its cursor")
    # blessed takes NO_COLOR to forbid moving the cursor too.
    no_colour = os.environ.pop("NO_COLOR", "")
    term = blessed.Terminal()
    # blessed has no setting for this, and would raise at a key that it cannot decode.
    if decoder := getattr(term, "_keyboard_decoder", None):
        decoder.errors = "ignore"
    if no_colour:
        os.environ["NO_COLOR"] = no_colour
    terminal = Terminal(sim, term, colour=not no_colour and term.number_of_colors >= 8)
    printed = _Latest()
    with ExitStack() as stack:
        # What the firmware prints would tear the picture, so it is shown afterwards.
        stack.callback(lambda: print(printed.getvalue(), end=""))
        stack.enter_context(Signals())
        for number in _JOB_SIGNALS:
            stack.callback(signal.signal, number, signal.signal(number, terminal.note_signal))
            signal.siginterrupt(number, False)  # or `bg` and then `fg` would break take_over()
        stack.enter_context(terminal.modes)
        terminal.take_over()
        stack.enter_context(redirect_stdout(printed))
        stack.enter_context(redirect_stderr(printed))
        yield terminal
