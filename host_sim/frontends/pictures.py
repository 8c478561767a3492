"""PNG and GIF pictures of the handheld."""

from collections.abc import Iterator
from io import BytesIO

from PIL import Image

from host_sim.frontends.handheld import Handheld, Pose
from host_sim.portable.frames import HEIGHT, WIDTH

STEP_MS = 20  # browsers slow down a GIF whose frames are any shorter
_LONGEST_FRAME_MS = 600_000  # a GIF counts hundredths of a second in 16 bits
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
    """Takes a pose every STEP_MS, and keeps those that differ."""

    def __init__(self) -> None:
        self._poses: list[Pose] = []
        self._durations: list[int] = []

    def add(self, pose: Pose) -> None:
        if self._poses[-1:] != [pose]:
            self._poses.append(pose)
            self._durations.append(0)
        self._durations[-1] = min(self._durations[-1] + STEP_MS, _LONGEST_FRAME_MS)

    def gif(self) -> bytes:
        images = self._images()
        file = BytesIO()
        next(images).save(
            file, "GIF", save_all=True, append_images=images, duration=self._durations, loop=0
        )
        return file.getvalue()

    def _images(self) -> Iterator[Image.Image]:
        # With one palette and no dithering, what stands still is stored only once.
        handheld = _handheld(self._poses[0])
        sampler = bytes(cell // 5 % 4 for cell in range(WIDTH * HEIGHT))
        pixels = max((pose.pixels for pose in self._poses), key=sum)  # an OLED at its fullest
        handheld.update(Pose(sampler, self._poses[0].sticks, "", pixels), _CAPTION)
        palette = handheld.image.quantize(127, Image.Quantize.MAXCOVERAGE, kmeans=1)
        for pose in self._poses:
            handheld.update(pose, _CAPTION)
            yield handheld.image.quantize(palette=palette, dither=Image.Dither.NONE)
