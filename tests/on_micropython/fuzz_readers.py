"""Feeds damaged files to the readers, and plays what they accept. It runs on any Python.

As a program, from the project's root: micropython fuzz_readers.py SEED ROUNDS
"""

import binascii
import sys

import framebuf

_JSON = b'{"board": "matrixdeck-v1", // mine\n"stick": {"x": 34, "swap": true}, "speaker": null}'
_SCRIPT = b"Tour\n100 a\n200 stick -5 80 # far\n300 press b\n400 up2\n900 reset\n"
_SYMBOLS = '# # # . . > v ^ < R G A X 0 9 - : , " { } // /* = target: \u201c \ufeff \xe9'
_PIECES = _SYMBOLS.encode().split() + [b" ", b"\t", b"\n", b"\r", b"\0", b"\xed\xa0\x80"]


def damaged(data, dice):
    kind = dice.below(16)
    if kind == 0:
        return bytes([dice.below(256) for _ in range(dice.below(200))])
    if kind == 1:  # as large as is allowed
        piece = _PIECES[dice.below(len(_PIECES))] + _PIECES[dice.below(len(_PIECES))]
        return data[: dice.below(100)] + piece * (3990 // len(piece))
    if kind == 2:
        data = data.replace(b".", b" ")
    if kind == 3:  # a thicket of walls
        data = bytes([35 if byte == 46 and not dice.below(3) else byte for byte in data])
    for _ in range(dice.below(3)):
        at = dice.below(len(data))
        piece = _PIECES[dice.below(len(_PIECES))] if dice.below(4) else bytes([dice.below(256)])
        data = data[:at] + piece + data[at + (1, 1, 1, 0, 9)[dice.below(5)] :]
    if kind == 4:
        data = bytes([byte for pair in zip(data, bytes(len(data))) for byte in pair])
    return data


def play(load, mode, maze, skin, dice):
    rules = load("snake.rules.game")
    canvas = framebuf.FrameBuffer(bytearray(128), 32, 16, framebuf.GS2_HMSB)
    game = rules.Game(mode, load("snake.rules.modes").DIFFICULTIES["normal"], dice, maze)
    view = load("snake.view.game_view").GameView(canvas, skin, game)
    view.lay_out()
    if maze:
        load("deck.text").draw_line(canvas, maze.name, 0, 1, 2000)
    for _ in range(12):
        outcome = game.step()
        if outcome == rules.ROUND_OVER:
            view.flash_crash(True)
            game.new_round()
            view.redraw()
        elif outcome > rules.ROUND_OVER:
            return
        else:
            view.draw_move()
            view.animate(100)
            game.snakes[0].steer(dice.below(4))


def verdicts(load, firmware, seed, rounds):
    """Yields a line for each file. Any error but the reader's own is let through."""
    from host_sim.portable.formats.script import ScriptError, parse_script

    def sample(path):
        with open(f"{firmware}/{path}.txt", "rb") as file:
            return file.read()

    dice = load("snake.rules.dice").Dice(seed)
    skins, config = load("snake.files.skin"), load("deck.config_file")
    modes = load("snake.rules.modes").MODES

    def level(data):
        maze = load("snake.files.level").read_level(data, "fuzz")
        for mode in modes:
            if mode.mazes:
                play(load, mode, maze, skins.plain(), dice)
        return maze.name, binascii.crc32(maze.walls), maze.start, maze.target

    def skin(data):
        colors = skins.read_skin(data, "fuzz")
        for mode in modes:
            play(load, mode, maze if mode.mazes else None, colors, dice)
        return [list(colors[key]) for key in sorted(colors)]

    def deck(data):
        return sorted((config.parse(data)["stick"] or {}).items())

    def script(data):
        return parse_script("\n".join(load("plain_text").lines(data)), "fuzz")

    maze = load("snake.files.level").read_level(sample("levels/01-garden"), "")
    readers = (
        ("level", level, sample("levels/06-slalom")),
        ("level", level, sample("levels/12-castle")),
        ("skin", skin, sample("skins/coral")),
        ("deck", deck, _JSON),
        ("script", script, _SCRIPT),
    )
    for _ in range(rounds):
        for kind, read, clean in readers:
            try:
                yield f"{kind} accepted {read(damaged(clean, dice))}"
            except (load("snake.files").FileError, config.ConfigError, ScriptError) as error:
                yield f"{kind} refused {binascii.crc32(str(error).encode())}"


def main(seed, rounds):
    from host_sim.portable.hardware.board import Board
    from host_sim.portable.hardware.modules import fake_modules
    from host_sim.portable.native_runtime import NativeRuntime

    load = NativeRuntime().boot(fake_modules(Board(), 0))
    for verdict in verdicts(load, "firmware", int(seed), int(rounds)):
        print(verdict)


if __name__ == "__main__":
    main(*sys.argv[1:])
