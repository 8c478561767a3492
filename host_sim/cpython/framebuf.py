"""A stand-in for MicroPython's `framebuf`. It has everything but the built-in font."""

from collections.abc import Iterable
from typing import Any

from host_sim.cpython import shapes
from host_sim.portable.hardware.arguments import checked_int
from host_sim.portable.hardware.left_out import missing

__all__ = [
    "GS2_HMSB",
    "GS4_HMSB",
    "GS8",
    "MONO_HLSB",
    "MONO_HMSB",
    "MONO_VLSB",
    "MVLSB",
    "RGB565",
    "FrameBuffer",
]

MONO_VLSB = MVLSB = 0
RGB565 = 1
GS4_HMSB = 2
MONO_HLSB = 3
MONO_HMSB = 4
GS2_HMSB = 5
GS8 = 6

_BITS = {MONO_VLSB: 1, MONO_HLSB: 1, MONO_HMSB: 1, GS2_HMSB: 2, GS4_HMSB: 4, GS8: 8, RGB565: 16}
_LEFTMOST_SHIFT = {MONO_HLSB: 7, GS4_HMSB: 4}  # the others begin in a byte's lowest bits
_LARGEST = 0xFFFF
_NOT_GIVEN: Any = object()


def __getattr__(name: str) -> object:
    raise missing("framebuf", name)


class FrameBuffer:
    """No method calls another, so a subclass may override any, as it may on a board."""

    def __init__(
        self, buffer: Any, width: int, height: int, format: int, stride: int = _NOT_GIVEN, /
    ) -> None:
        self.__image = _Image(buffer, width, height, format, stride)
        if memoryview(buffer).readonly:
            raise TypeError("object with buffer protocol required: use a bytearray")

    def pixel(self, x: int, y: int, color: int = _NOT_GIVEN, /) -> int | None:
        if type(x) is not int or type(y) is not int:
            _check_ints(x, y)
        image = self.__image
        if not (0 <= x < image.width and 0 <= y < image.height):
            return None
        # As _Image.get() and put(), but in one call: the simulator spends much of its time here.
        if image.upright:
            at, shift = (y >> 3) * image.stride + x, y & 7
        else:
            bit = x * image.step
            at, shift = y * image.stride + (bit >> 3), bit & 7 ^ image.flip
        units, mask = image.units, image.mask
        if color is _NOT_GIVEN:
            return units[at] >> shift & mask
        if type(color) is not int or not 0 <= color <= mask:
            color = image.fit(checked_int(color))
        units[at] = units[at] & ~(mask << shift) | color << shift
        return None

    def fill(self, color: int, /) -> None:
        self.__image.fill(checked_int(color))

    def fill_rect(self, x: int, y: int, width: int, height: int, color: int, /) -> None:
        _check_ints(x, y, width, height, color)
        self.__image.fill_rect(x, y, width, height, color)

    def hline(self, x: int, y: int, width: int, color: int, /) -> None:
        _check_ints(x, y, width, color)
        self.__image.fill_rect(x, y, width, 1, color)

    def vline(self, x: int, y: int, height: int, color: int, /) -> None:
        _check_ints(x, y, height, color)
        self.__image.fill_rect(x, y, 1, height, color)

    def rect(
        self, x: int, y: int, width: int, height: int, color: int, filled: bool = False, /
    ) -> None:
        _check_ints(x, y, width, height, color)
        if filled:
            self.__image.fill_rect(x, y, width, height, color)
            return
        for row in (y, y + height - 1):
            self.__image.fill_rect(x, row, width, 1, color)
        for column in (x, x + width - 1):
            self.__image.fill_rect(column, y, 1, height, color)

    def line(self, x1: int, y1: int, x2: int, y2: int, color: int, /) -> None:
        _check_ints(x1, y1, x2, y2, color)
        self.__image.draw(shapes.line(x1, y1, x2, y2), color)

    def ellipse(
        self,
        x: int,
        y: int,
        x_radius: int,
        y_radius: int,
        color: int,
        filled: bool = False,
        quadrants: int = 0b1111,
        /,
    ) -> None:
        _check_ints(x, y, x_radius, y_radius, color, quadrants)
        self.__image.draw(shapes.ellipse(x, y, x_radius, y_radius, filled, quadrants), color)

    def poly(self, x: int, y: int, coordinates: Any, color: int, filled: bool = False, /) -> None:
        _check_ints(x, y)
        numbers = _view(coordinates, "array('h', [x0, y0, x1, y1, ...])").tolist()
        corners = list(
            zip(map(checked_int, numbers[::2]), map(checked_int, numbers[1::2]), strict=False)
        )
        if corners:
            runs = ((x + dx, y + dy, count) for dx, dy, count in shapes.polygon(corners, filled))
            self.__image.draw(runs, checked_int(color))

    def scroll(self, dx: int, dy: int, /) -> None:
        """What is uncovered keeps its old pixels."""
        _check_ints(dx, dy)
        image = self.__image
        for x, y, color in image.pixels(with_zeros=True):
            image.put(x + dx, y + dy, color)

    def blit(self, source: Any, x: int, y: int, key: int = -1, palette: Any = None, /) -> None:
        """The source and the palette may be tuples: (buffer, width, height, format[, stride])."""
        source = FrameBuffer.__image_of(source)
        _check_ints(x, y, key)
        palette = None if palette is None else FrameBuffer.__image_of(palette)
        self.__image.blit(source, x, y, key, palette)

    def text(self, *_: object) -> None:
        raise NotImplementedError(
            "the simulator leaves out FrameBuffer.text() and its 8x8 font. Use the deck's font: "
            "deck.text('HI', x, y, color)"
        )

    @staticmethod
    def __image_of(source: Any) -> "_Image":
        if isinstance(source, FrameBuffer):
            return source.__image
        if not isinstance(source, tuple | list):
            raise TypeError(f"object '{type(source).__name__}' isn't a tuple or list")
        if len(source) not in (4, 5):
            raise ValueError("give a FrameBuffer, or (buffer, width, height, format[, stride])")
        return _Image(*source)


def _check_ints(*numbers: int) -> None:
    for number in numbers:
        if type(number) is not int:
            checked_int(number)


def _view(buffer: Any, example: str) -> memoryview:
    try:
        return memoryview(buffer)
    except TypeError:
        raise TypeError(f"object with buffer protocol required, such as {example}") from None


class _Image:
    """Pixels packed into units. A unit is a byte, or two in RGB565."""

    def __init__(
        self, buffer: Any, width: int, height: int, format: int, stride: int = _NOT_GIVEN
    ) -> None:
        stride = width if stride is _NOT_GIVEN else stride
        _check_ints(width, height, format, stride)
        if not (0 < width <= stride <= _LARGEST and 0 < height <= _LARGEST):
            raise ValueError(
                f"a size must be from 1 to {_LARGEST}, and a stride at least the width"
            )
        if format not in _BITS:
            raise ValueError("invalid format")
        bits = _BITS[format]
        self.width, self.height = width, height
        self.mask = (1 << bits) - 1
        self.upright = format == MONO_VLSB  # a byte is eight pixels of a column
        self.step = 8 if self.upright else min(bits, 8)  # eighths of a unit, from one x to the next
        self.flip = _LEFTMOST_SHIFT.get(format, 0)
        self.stride = -(-stride * self.step // 8)
        rows = -(-height // 8) if self.upright else height
        self._size = (rows - 1) * self.stride + -(-width * self.step // 8)
        unit_bytes = 2 if format == RGB565 else 1
        needed = self._size * unit_bytes
        self._bytes = view = _view(buffer, "a bytearray").cast("B")
        if len(view) < needed:
            raise ValueError(f"the buffer has {len(view)} bytes, and this image needs {needed}")
        self._gapless = width * height * bits == needed * 8
        self.units = view[:needed].cast("H") if format == RGB565 else view

    def fit(self, color: int) -> int:
        """In one bit, any colour but 0 is lit. Deeper formats drop the bits that do not fit."""
        return int(color != 0) if self.mask == 1 else color & self.mask

    def get(self, x: int, y: int) -> int:
        if self.upright:
            return self.units[(y >> 3) * self.stride + x] >> (y & 7) & 1
        bit = x * self.step
        return self.units[y * self.stride + (bit >> 3)] >> (bit & 7 ^ self.flip) & self.mask

    def put(self, x: int, y: int, color: int) -> None:
        """The colour must fit."""
        if 0 <= x < self.width and 0 <= y < self.height:
            if self.upright:
                at, shift = (y >> 3) * self.stride + x, y & 7
            else:
                bit = x * self.step
                at, shift = y * self.stride + (bit >> 3), bit & 7 ^ self.flip
            self.units[at] = self.units[at] & ~(self.mask << shift) | color << shift

    def fill(self, color: int) -> None:
        if self._gapless and self.mask <= 0xFF:
            self.units[: self._size] = bytes([self.fit(color) * 0xFF // self.mask]) * self._size
        else:
            self.fill_rect(0, 0, self.width, self.height, color)

    def fill_rect(self, x: int, y: int, width: int, height: int, color: int) -> None:
        color = self.fit(color)
        for row in range(max(y, 0), min(y + height, self.height)):
            for column in range(max(x, 0), min(x + width, self.width)):
                self.put(column, row, color)

    def draw(self, runs: Iterable[shapes.Run], color: int) -> None:
        for x, y, count in runs:
            self.fill_rect(x, y, count, 1, color)

    def blit(self, source: "_Image", x: int, y: int, key: int, palette: "_Image | None") -> None:
        memory = self._bytes.obj
        in_place = source is self and x == y == 0
        if (source._bytes.obj is memory and not in_place) or (
            palette and palette._bytes.obj is memory
        ):
            self._blit_in_order(source, x, y, key, palette)
            return
        background = palette.look_up(0) if palette else 0
        covers = (x, y, source.width, source.height, key) == (0, 0, self.width, self.height, -1)
        # Most of a source is 0. Dealing with that in one go keeps the simulator quick.
        pixels = source.pixels(with_zeros=background != key and not covers)
        if covers:
            self.fill(background)
        colors: dict[int, int | None] = {}
        for column, row, index in pixels:
            if index not in colors:
                color = palette.look_up(index) if palette else index
                colors[index] = None if color == key else self.fit(color)
            if (fitted := colors[index]) is not None:
                self.put(x + column, y + row, fitted)

    def _blit_in_order(
        self, source: "_Image", x: int, y: int, key: int, palette: "_Image | None"
    ) -> None:
        """Within one buffer, a board reads pixels that it has just written."""
        for row in range(max(y, 0), min(y + source.height, self.height)):
            for column in range(max(x, 0), min(x + source.width, self.width)):
                index = source.get(column - x, row - y)
                color = palette.look_up(index) if palette else index
                if color != key:
                    self.put(column, row, self.fit(color))

    def look_up(self, index: int) -> int:
        """A palette's colour. A board checks nothing, and would read on past the buffer."""
        try:
            return self.get(index, 0)
        except IndexError:
            raise ValueError(f"the palette is too short to have a colour {index}") from None

    def pixels(self, with_zeros: bool) -> list[tuple[int, int, int]]:
        """Each one's x, y and colour."""
        stride, width, height = self.stride, self.width, self.height
        units = enumerate(self.units[: self._size].tolist())
        if self.upright:
            return [
                (at % stride, row, unit >> bit & 1)
                for at, unit in units
                if (unit or with_zeros) and at % stride < width
                for bit in range(8)
                if (unit >> bit & 1 or with_zeros) and (row := at // stride * 8 + bit) < height
            ]
        per_unit, mask = 8 // self.step, self.mask
        shifts = [(index, index * self.step ^ self.flip) for index in range(per_unit)]
        return [
            (column, at // stride, color)
            for at, unit in units
            if unit or with_zeros
            for index, shift in shifts
            if ((color := unit >> shift & mask) or with_zeros)
            and (column := at % stride * per_unit + index) < width
        ]
