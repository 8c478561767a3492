"""A stand-in for the part of MicroPython's `framebuf` that the firmware uses."""

MONO_VLSB = 0
GS2_HMSB = 5
GS8 = 6

_BITS = {MONO_VLSB: 1, GS2_HMSB: 2, GS8: 8}
_LARGEST = 0xFFFF


class FrameBuffer:
    def __init__(
        self, buffer: bytearray, width: int, height: int, format: int, stride: int = 0, /
    ) -> None:
        if format not in _BITS:
            raise ValueError("invalid format")
        self._bits = _BITS[format]
        self._mask = (1 << self._bits) - 1
        self._upright = format == MONO_VLSB  # a byte is eight pixels of a column
        self._stride = -(-(stride or width) * (8 if self._upright else self._bits) // 8)
        self._size = self._stride * (-(-height // 8) if self._upright else height)
        if memoryview(buffer).readonly:
            raise TypeError("object with buffer protocol required")
        if not (0 < width <= _LARGEST and 0 < height <= _LARGEST):
            raise ValueError
        if len(buffer) < self._size:
            raise ValueError
        self._buffer = buffer
        self._width = width
        self._height = height

    def pixel(self, x: int, y: int, color: int | None = None, /) -> int | None:
        if not (0 <= x < self._width and 0 <= y < self._height):
            return None
        if self._upright:
            at, shift = (y >> 3) * self._stride + x, y & 7
        else:
            at, shift = y * self._stride + (x * self._bits >> 3), x * self._bits & 7
        mask = self._mask
        if color is None:
            return self._buffer[at] >> shift & mask
        self._buffer[at] = self._buffer[at] & ~(mask << shift) | (color & mask) << shift
        return None

    def fill(self, color: int, /) -> None:
        if self._width * self._height * self._bits != self._size * 8:
            self.fill_rect(0, 0, self._width, self._height, color)
        else:
            byte = (color & self._mask) * 0xFF // self._mask
            self._buffer[: self._size] = bytes([byte]) * self._size

    def fill_rect(self, x: int, y: int, width: int, height: int, color: int, /) -> None:
        for row in range(max(y, 0), min(y + height, self._height)):
            for column in range(max(x, 0), min(x + width, self._width)):
                self.pixel(column, row, color)

    def blit(
        self,
        source: "FrameBuffer",
        x: int,
        y: int,
        key: int = -1,
        palette: "FrameBuffer | None" = None,
        /,
    ) -> None:
        colors = [palette.pixel(at, 0) if palette else at for at in range(source._mask + 1)]
        lit = source._pixels(with_zero_bytes=False)  # first, since the source may be this buffer
        # Most of a source is 0. Dealing with that in one go keeps the simulator quick.
        if colors[0] != key:
            if (x, y, source._width, source._height, key) == (0, 0, self._width, self._height, -1):
                self.fill(colors[0] or 0)
            else:
                for column, row, color in source._pixels(with_zero_bytes=True):
                    if color == 0:
                        self.pixel(x + column, y + row, colors[0])
        for column, row, color in lit:
            if color and colors[color] != key:
                self.pixel(x + column, y + row, colors[color])

    def _pixels(self, with_zero_bytes: bool) -> list[tuple[int, int, int]]:
        if self._upright:
            return [
                (at % self._stride, row, byte >> bit & 1)
                for at, byte in enumerate(self._buffer[: self._size])
                if (byte or with_zero_bytes) and at % self._stride < self._width
                for bit in range(8)
                if (row := at // self._stride * 8 + bit) < self._height
            ]
        per_byte = 8 // self._bits
        return [
            (column, at // self._stride, byte >> index * self._bits & self._mask)
            for at, byte in enumerate(self._buffer[: self._size])
            if byte or with_zero_bytes
            for index in range(per_byte)
            if (column := at % self._stride * per_byte + index) < self._width
        ]
