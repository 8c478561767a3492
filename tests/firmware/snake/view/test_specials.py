from framebuf import GS2_HMSB, FrameBuffer

from snake.rules.specials import KINDS, Kind
from snake.tunes import SPECIALS
from snake.view.specials import draw_halo


def halo(kind):
    buffer = bytearray(128)
    draw_halo(FrameBuffer(buffer, 32, 16, GS2_HMSB), kind, 1, 1)
    return bytes(buffer)


def test_each_kind_looks_and_sounds_like_no_other():
    assert len({halo(kind) for kind in KINDS} - {bytes(128)}) == len(KINDS)
    assert len({kind.tune or SPECIALS[kind.name] for kind in KINDS}) == len(KINDS)


def test_a_kind_can_bring_its_own_halo():
    assert halo(Kind("RUSH", "FASTER", "#.. ... ...", (880, 40), points=30)) == b"\1" + bytes(127)
