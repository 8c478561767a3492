"""The picture that confirms a panel, and how a picture becomes a frame."""

from collections.abc import Mapping

from host_sim.cpython.framebuf import GS2_HMSB, FrameBuffer
from host_sim.portable.frames import AMBER, GREEN, HEIGHT, RED, WIDTH
from tools.board.setup.layouts import Spot

PICTURE = """\
################################
#..............................#
#...#########..................#
#...#########..........#.......#
#...##.................##......#
#...##.................###.....#
#...##.................####....#
#...#######.....############...#
#...#######.....############...#
#...##.................####....#
#...##.................###.....#
#...##.................##......#
#...##.................#.......#
#...##.........................#
#..............................#
################################"""


def picture_frame() -> bytes:
    picture = {
        (x, y): AMBER if x in (0, WIDTH - 1) or y in (0, HEIGHT - 1) else RED if x < 16 else GREEN
        for y, row in enumerate(PICTURE.splitlines())
        for x, mark in enumerate(row)
        if mark == "#"
    }
    return frame_of(picture)


def frame_of(colors: Mapping[Spot, int]) -> bytes:
    frame = bytearray(WIDTH * HEIGHT // 4)
    canvas = FrameBuffer(frame, WIDTH, HEIGHT, GS2_HMSB)
    for (x, y), color in colors.items():
        canvas.pixel(x, y, color)
    return bytes(frame)
