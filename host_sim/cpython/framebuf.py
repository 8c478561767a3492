"""A stand-in for the part of MicroPython's `framebuf` that the firmware uses."""

GS2_HMSB = 5

_PER_BYTE = 4


class FrameBuffer:
    def __init__(self, buffer: bytearray, width: int, height: int, format: int, /) -> None:
        if format != GS2_HMSB:
            raise ValueError("invalid format")
        self._stride = -(-width // _PER_BYTE)
        if width < 1 or height < 1 or len(buffer) < self._stride * height:
            raise ValueError
        self._buffer = buffer
        self._width = width
        self._height = height

    def pixel(self, x: int, y: int, color: int | None = None, /) -> int | None:
        if not (0 <= x < self._width and 0 <= y < self._height):
            return None
        at, shift = y * self._stride + (x >> 2), (x & 3) * 2
        if color is None:
            return self._buffer[at] >> shift & 3
        self._buffer[at] = self._buffer[at] & ~(3 << shift) | (color & 3) << shift
        return None

    def fill(self, color: int, /) -> None:
        if self._width % _PER_BYTE:
            self.fill_rect(0, 0, self._width, self._height, color)
        else:
            size = self._stride * self._height
            self._buffer[:size] = bytes([(color & 3) * 0x55]) * size

    def fill_rect(self, x: int, y: int, width: int, height: int, color: int, /) -> None:
        for row in range(max(y, 0), min(y + height, self._height)):
            for column in range(max(x, 0), min(x + width, self._width)):
                self.pixel(column, row, color)

    def blit(self, source: "FrameBuffer", x: int, y: int, key: int = -1, /) -> None:
        for row in range(source._height):
            for at in range(source._stride):
                byte = source._buffer[row * source._stride + at]
                if byte == 0 and key == 0:
                    continue
                for column in range(at * _PER_BYTE, min((at + 1) * _PER_BYTE, source._width)):
                    if byte & 3 != key:
                        self.pixel(x + column, y + row, byte & 3)
                    byte >>= 2
