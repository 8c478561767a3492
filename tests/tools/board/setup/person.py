"""Someone at the PC, who reads what is printed and looks at the LEDs."""

import re

from host_sim.portable.frames import GREEN, RED
from host_sim.portable.hardware.wiring import V1

EVERY_LED = {(x, y) for x in range(32) for y in range(16)}
TILTS = {"right": (90, 15), "down": (15, 90), "left": (-90, -15), "up": (-15, -90)}


class Person:
    """Stands in for input(). `board` is used only for its LEDs, stick and buttons.

    Of `wiring` they know what a builder would: the panel's pins, and which parts there are.
    `instead` maps the number of a prompt, from 1, to what is typed there or raised.
    """

    def __init__(self, board, look, read, instead=None, wiring=V1):
        self._wiring = wiring
        self._board, self._look, self._read = board, look, read
        self._instead = instead or {}
        self.prompts = 0
        self.transcript = ""
        self.glimpse = bytes(512)  # the last lit frame that stayed long enough to be seen

    def watch(self, ms):
        if ms >= 20 and any(frame := self._look()):
            self.glimpse = frame

    def __call__(self, prompt):
        self.prompts += 1
        text = self._read()
        self.transcript += text + prompt
        self._text = text if "1)" in text or "Enter" in text else self._text
        answer = self._instead.get(self.prompts)
        if isinstance(answer, type):
            raise answer
        if answer is None and "pin's number" in prompt:
            answer = str(self._wiring["panel"].get("reset", "s"))
        if answer is None:
            answer = (
                self._act(self._text) if prompt.startswith("[Enter") else self._choose(self._text)
            )
        self.transcript += answer + "\n"
        return answer

    def let_go(self):
        for stick in 0, 1:
            if stick == 0 or "player 2" in self.transcript:
                self._board.tilt(0, 0, stick)
        for name in set(re.findall(r"Hold button (\w)", self.transcript)):
            self._board.set_button(name.lower(), False)
        if "clicks" in self.transcript:
            self._board.set_button("click", False)

    def _act(self, text):
        self.let_go()
        text = " ".join(text.split())
        wiring = self._wiring
        if "Now let go" in text:
            return ""
        if button := re.search(r"Hold button (\w)", text):
            return self._hold(button[1].lower(), wiring["buttons"][button[1].lower()])
        if "clicks" in text:
            return self._hold("click", wiring["stick"]["click"])
        second = "player 2" in text
        if "try again" in text or (second and not wiring["stick2"]):
            return "s"
        way = re.search(r"[Hh]old .*?\b(right|down|left|up)\b", text)[1]
        self._board.tilt(*TILTS[way], int(second))
        return "d" if "type d" in text and wiring.get("dpad") else ""

    def _hold(self, name, pin):
        if pin is None:
            return "s"
        self._board.set_button(name, True)
        return ""

    def _say_where_the_panel_is(self, text):
        """The answer to the first question, if looking at the panel does not give it."""
        panel = self._wiring["panel"]
        count = {"ws2812": 1, "ssd1306": 2, "ssd1309": 2, "sh1106": 2}.get(panel["type"], 3)
        mine = [str(panel[wire]) for wire in ("data", "clock", "latch")[:count]]
        if count == 2:
            number, *usual = re.search(r"(\d)\) It is an OLED\D+(\d+)\D+(\d+)", text).groups()
            return number if mine == usual else "p " + " ".join(mine)
        usual = re.findall(r"\b\d+\b", text.partition("LEDs are taken")[2])
        return None if mine == usual[:count] else "p " + " ".join(mine)

    def _choose(self, text):
        if "LEDs are taken" in text and (answer := self._say_where_the_panel_is(text)):
            return answer
        question, *options = re.split(r"(?m)^  \d\) ", text)
        if "screen" in question:
            return _judge_screen(question, self._board.panel.pixels())
        frame = self.glimpse if "flashes" in question else self._look()
        true = [n for n, option in enumerate(options, 1) if _is_true(option, question, frame)]
        assert len(true) <= 1, f"ambiguous:\n{text}"
        return str(true[0] if true else len(options))


def _judge_screen(question, pixels):
    drawn = [mark == "#" for mark in "".join(re.findall(r"(?m)^[#.]{32}$", question))]
    cells = {at // 512 * 32 + at % 128 // 4 for at, lit in enumerate(pixels) if lit}
    seen = [cell in cells for cell in range(512)]
    mirrored = [seen[cell ^ 31] for cell in range(512)]
    return str([seen, seen[::-1], mirrored, mirrored[::-1], drawn].index(drawn) + 1)


def _box(spots):
    xs, ys = zip(*spots, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _filled(spots):
    left, top, right, bottom = _box(spots)
    return {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}


def _blobs(spots):
    """Counts separate rectangles, by their top left corners."""
    return sum((x - 1, y) not in spots and (x, y - 1) not in spots for x, y in spots)


def _is_true(option, question, frame):
    lit = {(x, y) for x, y in EVERY_LED if frame[y * 32 + x]}
    if not lit:
        return False
    left, top, right, bottom = _box(lit)
    holes = _filled(lit) - lit
    if size := re.match(r"One block, (\d+) LEDs wide and (\d+) high", option):
        return not holes and (right - left + 1, bottom - top + 1) == tuple(map(int, size.groups()))
    if gap := re.match(r"At the (\w+) (\w+), (\w+)", option):
        corner = (left if gap[2] == "left" else right, top if gap[1] == "top" else bottom)
        in_line = len({y if gap[3] == "horizontal" else x for x, y in holes}) == 1
        return corner in holes and in_line
    if option.startswith(("Solid", "Stripes")):
        return option.startswith("Stripes") == bool(holes)
    if option.startswith(("##", "..")):
        marks = option.split()
        return lit == {(x, y) for x, y in EVERY_LED if marks[y // 8 * 4 + x // 8] == "##"}
    if option.startswith(("Every LED", "The whole panel", "All of")):
        return lit == EVERY_LED
    if option.startswith("Only a part"):
        return lit != EVERY_LED and not holes
    if "hollow" in option:
        rings = len(lit) / 12 if all(2 <= x % 8 < 6 and 2 <= y % 8 < 6 for x, y in lit) else 0
        return rings in (range(1, 8) if "fewer" in option else [8])
    if option.startswith("Eight small"):
        squares = lit if "small lit" in option else EVERY_LED - lit
        return _blobs(squares) == 8 and len(squares) < 256
    if option.startswith("Yes"):
        drawn = "".join(re.findall(r"(?m)^[#.]{32}$", question))
        same = [mark == "#" for mark in drawn] == [bool(color) for color in frame]
        letter = {frame[y * 32 + x] for x, y in lit if 0 < x < 15 and 0 < y < 15}
        return same and letter == {GREEN if "green" in option else RED}
    return False
