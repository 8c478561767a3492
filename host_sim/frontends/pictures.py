"""PNG and GIF pictures of the handheld."""

from io import BytesIO
from typing import BinaryIO

from host_sim.frontends.gif import GifWriter
from host_sim.frontends.handheld import Handheld, Pose
from host_sim.portable.frames import HEIGHT, WIDTH

STEP_MS = 20  # browsers slow down a GIF whose frames are any shorter
_PITCH = 14
_OLED_PITCH = 16  # so that its pixels are all one size
_CAPTION = "S  N  A  K  E"


def _handheld(pose: Pose) -> Handheld:
    return Handheld(_OLED_PITCH if pose.pixels else _PITCH)


def png(pose: Pose) -> bytes:
    handheld = _handheld(pose)
    handheld.update(pose, _CAPTION)
    file = BytesIO()
    handheld.image.save(file, "PNG")
    return file.getvalue()


class Film:
    """Takes a pose every STEP_MS, and writes it to a GIF at once. `pose` shows the board's kind."""

    def __init__(self, file: BinaryIO, pose: Pose) -> None:
        self._handheld = _handheld(pose)
        every_colour = pose._replace(
            frame=bytes(cell // 5 % 4 for cell in range(WIDTH * HEIGHT)),
            pixels=bytes(pixel // 5 % 2 for pixel in range(len(pose.pixels))),
        )
        self._handheld.update(every_colour, _CAPTION)
        self._gif = GifWriter(file, self._handheld.image)

    def add(self, pose: Pose) -> None:
        changed = self._handheld.update(pose, _CAPTION)
        self._gif.add(self._handheld.image, changed, STEP_MS)

    def finish(self) -> None:
        self._gif.finish()
