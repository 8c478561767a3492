"""PNG and GIF pictures of the handheld."""

import struct
from io import BytesIO
from typing import BinaryIO

from PIL import GifImagePlugin, Image, ImageChops

from host_sim.frontends.handheld import SIZE, Handheld, Pose
from host_sim.portable.frames import HEIGHT, WIDTH

STEP_MS = 20  # browsers slow down a GIF whose frames are any shorter
_PITCH = 14
_OLED_PITCH = 16  # so that its pixels are all one size
_SIZES = [(SIZE[0] * pitch, SIZE[1] * pitch) for pitch in (_PITCH, _OLED_PITCH)]
_CAPTION = "S  N  A  K  E"

Box = tuple[int, int, int, int]

_COLOURS = 127
_TRANSPARENT = _COLOURS  # the index after the last colour
_LEAVE_IN_PLACE = 1  # the disposal method by which a frame shows through the next
_LONGEST_FRAME_MS = 600_000  # a GIF counts hundredths of a second in 16 bits
_TRAILER = b";"
_WHERE_ZERO = [255] + [0] * 255


class _GifWriter:
    """Writes a frame at a time. Pillow's save() would keep every frame in memory.

    `sample` has the size of the frames, and all their colours. With one palette and no dithering,
    what stands still is stored only once.
    """

    def __init__(self, file: BinaryIO, sample: Image.Image) -> None:
        self._file = file
        self._palette = sample.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1)
        self._shown = Image.new("L", sample.size, _TRANSPARENT)  # as indices into the palette
        # A frame waits here until its duration is known.
        self._frame: Image.Image | None = None
        self._corner = (0, 0)
        self._ms = 0
        screen = Image.new("P", sample.size)
        colours = bytes(self._palette.getpalette() or ())
        screen.putpalette(colours.ljust(3 * (_TRANSPARENT + 1), b"\0"))
        file.writelines(GifImagePlugin.getheader(screen, info={"loop": 0})[0])

    def add(self, image: Image.Image, changed: list[Box], ms: int) -> None:
        """Shows `image` for `ms`. Outside the `changed` areas, it is as it was last time."""
        if self._frame is None:
            self._take(image, (0, 0, *image.size))
        elif changed:
            lefts, tops, rights, bottoms = zip(*changed, strict=True)
            self._take(image, (min(lefts), min(tops), max(rights), max(bottoms)))
        if self._ms + ms > _LONGEST_FRAME_MS:
            self._write_frame()  # it is then written once more, for the rest of its time
        self._ms += ms

    def finish(self) -> None:
        self._write_frame()
        self._file.write(_TRAILER)

    def _take(self, image: Image.Image, area: Box) -> None:
        part = image.crop(area).quantize(palette=self._palette, dither=Image.Dither.NONE)
        indices = Image.frombytes("L", part.size, part.tobytes())
        difference = ImageChops.difference(indices, self._shown.crop(area))
        if box := difference.getbbox():
            self._write_frame()
            self._shown.paste(indices, area)
            self._frame = indices.crop(box)
            self._frame.paste(_TRANSPARENT, mask=difference.crop(box).point(_WHERE_ZERO, "1"))
            self._corner = (area[0] + box[0], area[1] + box[1])

    def _write_frame(self) -> None:
        if self._frame is not None:
            options = {"transparency": _TRANSPARENT, "disposal": _LEAVE_IN_PLACE}
            chunks = GifImagePlugin.getdata(self._frame, self._corner, duration=self._ms, **options)
            self._file.writelines(chunks)
            chunks.clear()  # Pillow keeps this list until the next full garbage collection
        self._ms = 0


def is_our_png(start: bytes) -> bool:
    """By the size in its header, which tells it from a photo or a screenshot."""
    sizes = [struct.pack(">II", *size) for size in _SIZES]
    return start.startswith(b"\x89PNG") and start[16:24] in sizes


def is_our_gif(start: bytes) -> bool:
    sizes = [struct.pack("<HH", *size) for size in _SIZES]
    return start.startswith(b"GIF") and start[6:10] in sizes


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
        self._gif = _GifWriter(file, self._handheld.image)

    def add(self, pose: Pose) -> None:
        changed = self._handheld.update(pose, _CAPTION)
        self._gif.add(self._handheld.image, changed, STEP_MS)

    def finish(self) -> None:
        self._gif.finish()
