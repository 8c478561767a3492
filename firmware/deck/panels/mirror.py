"""Converts a frame for a panel by touching only what changed."""

from deck.panels import FRAME_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

# For each byte: how many bits are set, and which is the lowest. `byte & -byte` keeps only that
# bit, and bin() writes it as "0b1" and a zero for each place.
_ONES = bytes([bin(byte).count("1") for byte in range(256)])
_LOWEST = bytes([len(bin(byte & -byte)) - 3 for byte in range(256)])


class Mirror:
    """Keeps a panel's buffer in step with the canvas by flipping only the bits that changed."""

    def __init__(self, table: "array[int]", buffer: bytearray) -> None:
        """The buffer must hold a dark frame, whichever bits that takes."""
        self.buffer = buffer
        self.level = 1  # what a lit bit writes at its place
        self.lit = 0  # counts red and green apart
        self._table = table
        self._frame = bytearray(FRAME_BYTES)

    def update(self, frame: bytearray) -> None:
        known = self._frame
        table = self._table
        buffer = self.buffer
        level = self.level
        lowest = _LOWEST
        at = 0
        for byte in frame:
            if byte != known[at]:
                changed = byte ^ known[at]
                self.lit += _ONES[byte] - _ONES[known[at]]
                known[at] = byte
                while changed:
                    bit = table[8 * at + lowest[changed]]
                    buffer[bit >> 3] ^= level << (bit & 7)
                    changed &= changed - 1  # clears the lowest bit
            at += 1
