import random

from tests.support.native import run_micropython


def random_drawing(dice):
    def numbers(*ranges):
        return ", ".join(str(dice.randint(*limits)) for limits in ranges)

    place, size, color = (-6, 34), (0, 12), (0, 3)
    lines = [
        "from framebuf import GS2_HMSB, GS8, MONO_VLSB, FrameBuffer",
        "big, small = bytearray(128), bytearray(10)",
        "a, b = FrameBuffer(big, 32, 16, GS2_HMSB), FrameBuffer(small, 6, 5, GS2_HMSB)",
        "deep, palette = bytearray(30), FrameBuffer(bytearray([2, 9, 0, 200] * 64), 256, 1, GS8)",
        "c = FrameBuffer(deep, 5, 5, GS8, 6)",
        "mono = bytearray(16)",
        "m = FrameBuffer(mono, 7, 11, MONO_VLSB, 8)",
    ]
    for _ in range(400):
        target = dice.choice("ab")
        calls = [
            f"{target}.pixel({numbers((-1, 7), (-1, 7), color)})",
            f"{target}.pixel({numbers((-1, 33), (-1, 17))})",
            f"{target}.fill({numbers(color)})",
            f"{target}.fill_rect({numbers((-6, 9), (-6, 9), size, size, color)})",
            f"a.blit(b, {numbers(place, (-6, 18), (-1, 3))})",
            f"b.blit(a, {numbers((-30, 3), (-14, 3))})",
            f"c.blit(b, {numbers((0, 1), (0, 1), (-1, 2))}, palette)",
            f"m.fill_rect({numbers((-2, 7), (-2, 11), size, size, (0, 1))})",
            f"a.blit(m, {numbers(place, (-6, 18), (-1, 2))}, palette)",
            "c.blit(c, 0, 0, -1, palette)",
        ]
        lines.append(f"print({dice.choice(calls)}, big.hex(), small.hex(), deep.hex(), mono.hex())")
    return "\n".join(lines)


def test_the_stand_in_draws_what_the_real_module_draws(micropython, tmp_path, capsys):
    program = random_drawing(random.Random(1))
    (tmp_path / "draw.py").write_text(program)
    exec(program, {})
    assert capsys.readouterr().out == run_micropython(micropython, tmp_path / "draw.py")
