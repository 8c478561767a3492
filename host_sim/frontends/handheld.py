"""Draws the handheld, for the window and for pictures. Lengths are in LED pitches."""

import math
import textwrap
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from host_sim.frontends import oled
from host_sim.frontends.live import HELP, command_keys
from host_sim.portable.frames import AMBER, GREEN, HEIGHT, RED, WIDTH
from host_sim.portable.runner import Runner

Box = tuple[int, int, int, int]
Colour = str | tuple[int, ...]

SIZE = (56, 25)
BACKDROP = "#14161c"
_PANEL = (12, 3)
PANEL_AREA = (11, 2, 45, 20)
_STICK_AREAS = ((2, 7, 10, 15), (46, 12, 54, 20))
_BUTTON_AREAS = {"a": (50, 3, 54, 7), "b": (46, 6, 50, 10)}
_HINT_AREA = (8, 21, 48, 24)
_HINT_LETTERS = 76  # to a line
# Where each key's name is written.
_KEYS = (
    (6, 15.6, "Arrows"),
    (52, 7.5, "Space"),
    (48, 10.5, "Backspace"),
)
_COMMANDS_AREA = (2, 19, 10, 20)
_SCORE_AREA = (13, 20, 43, 21)
_SECOND_KEYS_AREA = (46, 20, 54, 21)
_KEY_SIZE = 0.8
_STICK_TRAVEL = 1.2
_LED_COLOURS = {RED: (255, 48, 36), GREEN: (48, 235, 80), AMBER: (255, 178, 24)}
_BODY = "#2f5d8a"
_WELL = "#1b3855"
_GLASS = "#07080a"
_LETTERING = "#cfe0f0"
_FEW_LEDS = 32  # up to this many, it is quicker to repaint each than the whole panel
_OVERSAMPLE = 3  # Pillow draws hard edges, so shapes are drawn large and then reduced


class Pose(NamedTuple):
    """All that can be seen of a board."""

    frame: bytes
    sticks: tuple[tuple[int, int], ...]  # as many as the board has
    pressed: str  # the letters of the buttons that are down
    pixels: bytes = b""  # an OLED's, which are shown in place of the frame

    @classmethod
    def of(cls, sim: Runner) -> "Pose":
        """Read from the board, so that a script moves the stick and the button as keys do."""
        board = sim.board
        sticks = board.tilts if board.wiring["stick2"] else board.tilts[:1]
        pressed = "".join(filter(board.is_down, _BUTTON_AREAS))
        return cls(board.frame(), tuple(sticks), pressed, oled.pixels_of(board))


class _Sketch:
    """A transparent sheet for smooth shapes."""

    def __init__(self, width: int, height: int, pitch: int) -> None:
        self._oversample = _OVERSAMPLE if pitch < 24 else 2
        self._unit = pitch * self._oversample
        self._image = Image.new("RGBA", (width * self._unit, height * self._unit))
        self._draw = ImageDraw.Draw(self._image)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._draw.circle((x * self._unit, y * self._unit), radius * self._unit, colour)

    def slab(self, box: tuple[float, ...], radius: float, colour: Colour) -> None:
        corners = [round(edge * self._unit) for edge in box]
        self._draw.rounded_rectangle(corners, round(radius * self._unit), colour)

    def text(self, x: float, y: float, text: str, size: float, anchor: str = "mm") -> None:
        font = ImageFont.load_default(size * self._unit)
        self._draw.text((x * self._unit, y * self._unit), text, _LETTERING, font, anchor)

    def finish(self) -> Image.Image:
        return self._image.reduce(self._oversample)


class Handheld:
    """Keeps `image` up to date. The parts are drawn once; a change repaints only its own area."""

    def __init__(self, pitch: int, keys: bool = False) -> None:
        self._pitch = pitch
        self._body = _body(pitch, keys)  # with `keys`, each control carries its key's name
        self._leds = {code: _led(pitch, colour) for code, colour in _LED_COLOURS.items()}
        self._thumb = _thumb(pitch)
        self._socket = _socket(pitch)
        self._buttons = {
            name: (_button(pitch, name, False), _button(pitch, name, True))
            for name in _BUTTON_AREAS
        }
        self._shown: dict[Box, object] = {}
        self._frame = b""  # what the LEDs show, unless the help or an OLED is in their place
        self.image = self._body.copy()

    def update(
        self, pose: Pose, hint: str, helping: bool = False, labels: dict[Box, str] | None = None
    ) -> list[Box]:
        """Returns the areas of `image` that changed, in pixels."""
        changed: list[Box] = []

        def clear(area: Box, content: object) -> bool:
            if self._shown.get(area) == content:
                return False
            self._shown[area] = content
            left, top, right, bottom = (edge * self._pitch for edge in area)
            changed.append((left, top, right, bottom))
            self.image.paste(self._body.crop(changed[-1]), (left, top))
            return True

        if helping or pose.pixels:
            self._frame = b""
            if clear(PANEL_AREA, helping or pose.pixels):
                self._cover_leds(helping, pose.pixels)
        elif pose.frame != self._frame:
            self._shown.pop(PANEL_AREA, None)
            changed += [self._light(pose.frame, area) for area in self._stale_areas(pose.frame)]
            self._frame = pose.frame
        for area, tilt in zip(_STICK_AREAS, pose.sticks, strict=False):
            if clear(area, tilt):
                x, y = (_STICK_TRAVEL * percent / 100 for percent in tilt)
                self._place(self._socket, *area[:2])
                self._place(self._thumb, area[0] + 1 + x, area[1] + 1 + y)
        for name, area in _BUTTON_AREAS.items():
            if clear(area, name in pose.pressed):
                self._place(self._buttons[name][name in pose.pressed], *area[:2])
        for area, text in (labels or {}).items():
            if clear(area, text):
                width = area[2] - area[0]
                sketch = _Sketch(width, 1, self._pitch)
                sketch.text(width / 2, 0.45, text, 0.95 if area == _SCORE_AREA else _KEY_SIZE)
                self._place(sketch.finish(), *area[:2])
        if clear(_HINT_AREA, hint):
            sketch = _Sketch(40, 3, self._pitch)
            lines = textwrap.wrap(hint, _HINT_LETTERS, max_lines=2)
            for row, line in enumerate(lines):
                y, size = (1.3, 0.95) if len(lines) == 1 else (0.8 + row, 0.85)
                sketch.text(20, y, line, size)
            self._place(sketch.finish(), *_HINT_AREA[:2])
        return changed

    def _cover_leds(self, helping: bool, pixels: bytes) -> None:
        if helping:
            self._place(_help(self._pitch), *_PANEL)
        else:
            screen = oled.image(pixels, (WIDTH * self._pitch, HEIGHT * self._pitch))
            self.image.paste(screen, (_PANEL[0] * self._pitch, _PANEL[1] * self._pitch))

    def _stale_areas(self, frame: bytes) -> list[Box]:
        """An LED's halo reaches one pitch beyond it."""
        cells = [cell for cell, code in enumerate(self._frame) if code != frame[cell]]
        if not self._frame or len(cells) > _FEW_LEDS:
            return [PANEL_AREA]
        places = ((_PANEL[0] + cell % WIDTH, _PANEL[1] + cell // WIDTH) for cell in cells)
        return [(x - 1, y - 1, x + 2, y + 2) for x, y in places]

    def _light(self, frame: bytes, area: Box) -> Box:
        """Repaints a part of the panel, and returns it in pixels."""
        pitch = self._pitch
        left, top, right, bottom = area
        box = (left * pitch, top * pitch, right * pitch, bottom * pitch)
        lit = [
            (code, ((_PANEL[0] + x - 1 - left) * pitch, (_PANEL[1] + y - 1 - top) * pitch))
            for y in range(max(0, top - _PANEL[1] - 1), min(HEIGHT, bottom - _PANEL[1] + 1))
            for x in range(max(0, left - _PANEL[0] - 1), min(WIDTH, right - _PANEL[0] + 1))
            if (code := frame[y * WIDTH + x])
        ]
        sheet = self._body.crop(box)
        for layer in range(2):  # every halo first, so that none tints its neighbour's lens
            for code, corner in lit:
                part = self._leds[code][layer]
                sheet.paste(part, corner, part)
        self.image.paste(sheet, box)
        return box

    def _place(self, part: Image.Image, x: float, y: float) -> None:
        self.image.paste(part, (round(x * self._pitch), round(y * self._pitch)), part)


def labels_of(sim: Runner) -> dict[Box, str]:
    """The window's lettering that can change, by its place."""
    return {
        _SCORE_AREA: sim.score_line(),
        _COMMANDS_AREA: command_keys(sim),
        _SECOND_KEYS_AREA: "P2: WASD" if sim.board.wiring["stick2"] else "",
    }


def control_at(x: float, y: float, sticks: int) -> tuple[str, int] | None:
    """The control and the player that a click there means. A stick is pushed towards it."""
    for name, area in _BUTTON_AREAS.items():
        if _offset_in(area, x, y):
            return name, 0
    for player, area in enumerate(_STICK_AREAS[:sticks]):
        if offset := _offset_in(area, x, y):
            dx, dy = offset
            if abs(dx) > abs(dy):
                return "right" if dx > 0 else "left", player
            return "down" if dy > 0 else "up", player
    return None


def _offset_in(area: Box, x: float, y: float) -> tuple[float, float] | None:
    """From the middle of a round part, if the point is on it."""
    left, top, right, bottom = area
    offset = x - (left + right) / 2, y - (top + bottom) / 2
    return offset if math.hypot(*offset) <= (right - left) / 2 else None


def _body(pitch: int, keys: bool) -> Image.Image:
    sketch = _Sketch(*SIZE, pitch)
    sketch.slab((0.6, 1.0, 55.4, 24.5), 5, _WELL)
    sketch.slab((0.6, 0.5, 55.4, 23.0), 5, "#5585b5")
    sketch.slab((0.6, 0.7, 55.4, 23.7), 5, _BODY)
    sketch.slab((10.7, 1.7, 45.3, 21.2 if keys else 20.3), 1.2, _WELL)
    sketch.slab(PANEL_AREA, 0.9, _GLASS)
    for y in range(HEIGHT):
        for x in range(WIDTH):
            sketch.disc(_PANEL[0] + x + 0.5, _PANEL[1] + y + 0.5, 0.36, "#1b1d21")
    for y in range(3):  # the speaker
        for x in range(5):
            sketch.disc(4.2 + 0.9 * x, 3.8 + 0.9 * y, 0.24, "#0d1722")
    sketch.text(6, 17.9, "MatriXDeck", 1.15)
    if keys:
        for key in _KEYS:
            sketch.text(*key, _KEY_SIZE)
    shapes = sketch.finish()
    body = Image.new("RGB", shapes.size, BACKDROP)
    body.paste(shapes, mask=shapes)
    return body


def _led(pitch: int, colour: tuple[int, int, int]) -> tuple[Image.Image, Image.Image]:
    """A lit LED's halo and lens."""
    spot = _Sketch(3, 3, pitch)
    spot.disc(1.5, 1.5, 0.62, (*colour, 110))
    halo = Image.new("RGBA", (3 * pitch, 3 * pitch), colour)
    halo.putalpha(spot.finish().getchannel("A").filter(ImageFilter.GaussianBlur(0.28 * pitch)))
    lens = _Sketch(2, 2, pitch)
    lens.disc(1.5, 1.5, 0.4, colour)
    lens.disc(1.5, 1.5, 0.2, tuple((2 * part + 255) // 3 for part in colour))
    return halo, lens.finish()


def _socket(pitch: int) -> Image.Image:
    sketch = _Sketch(8, 8, pitch)
    sketch.disc(4, 4, 3.6, _WELL)
    sketch.disc(4, 4, 3.1, "#0d1722")
    return sketch.finish()


def _thumb(pitch: int) -> Image.Image:
    sketch = _Sketch(6, 6, pitch)
    sketch.disc(3, 3.2, 2.3, "#15181d")
    sketch.disc(3, 2.9, 2.25, "#626b78")
    sketch.disc(3, 2.9, 1.7, "#3c434d")
    sketch.disc(3, 3.05, 1.5, "#49515c")
    return sketch.finish()


def _button(pitch: int, name: str, pressed: bool) -> Image.Image:
    sketch = _Sketch(4, 4, pitch)
    y = 2.1 if pressed else 1.8
    sketch.disc(2, 2, 1.95, _WELL)
    sketch.disc(2, 2.15, 1.6, "#701c1c")
    sketch.disc(2, y, 1.6, "#a82a28" if pressed else "#dc4038")
    sketch.text(2, y, name.upper(), 1.8)
    return sketch.finish()


def _help(pitch: int) -> Image.Image:
    sketch = _Sketch(WIDTH, HEIGHT, pitch)
    sketch.slab((0, 0, WIDTH, HEIGHT), 0, _GLASS)
    for row, (keys, meaning) in enumerate((*HELP, ("Gamepads", "one for each player"))):
        sketch.text(13.5, 1.2 + 1.7 * row, keys, 1.25, "rm")
        sketch.text(15.5, 1.2 + 1.7 * row, meaning, 1.25, "lm")
    return sketch.finish()
