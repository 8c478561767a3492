"""A flash chip for MicroPython's file systems, kept in an image file.

MicroPython does not buffer files, so killing the process leaves what a power cut would.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from io import BufferedRandom

BLOCK_SIZE = 4096
ERASED = b"\xff"

# The operations of MicroPython's block device protocol.
_COUNT_BLOCKS = 4
_MEASURE_BLOCK = 5
_ERASE_BLOCK = 6


class FlashChip:
    def __init__(self, image: "BufferedRandom") -> None:
        self._image = image
        self._blocks = image.seek(0, 2) // BLOCK_SIZE

    def readblocks(self, block: int, buffer: bytearray, offset: int = 0) -> None:
        self._image.seek(block * BLOCK_SIZE + offset)
        self._image.readinto(buffer)

    def writeblocks(self, block: int, data: bytes, offset: int = 0) -> None:
        self._image.seek(block * BLOCK_SIZE + offset)
        self._image.write(data)

    def ioctl(self, operation: int, block: int) -> int:
        if operation == _COUNT_BLOCKS:
            return self._blocks
        if operation == _MEASURE_BLOCK:
            return BLOCK_SIZE
        if operation == _ERASE_BLOCK:
            self.writeblocks(block, ERASED * BLOCK_SIZE)
        return 0


class MeteredFlashChip(FlashChip):
    """Calls `on_read` for each read, and `on_erase` for each block that is erased."""

    def __init__(
        self, image: "BufferedRandom", on_read: "Callable[[], None]", on_erase: "Callable[[], None]"
    ) -> None:
        super().__init__(image)
        self._on_read = on_read
        self._on_erase = on_erase

    def readblocks(self, block: int, buffer: bytearray, offset: int = 0) -> None:
        self._on_read()
        super().readblocks(block, buffer, offset)

    def writeblocks(self, block: int, data: bytes, offset: int | None = None) -> None:
        if offset is None:  # In the protocol, a write with no offset erases first.
            for _ in range(len(data) // BLOCK_SIZE):
                self._on_erase()
        super().writeblocks(block, data, offset or 0)
