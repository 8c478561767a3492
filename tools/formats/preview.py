"""Pictures of a level or a skin, drawn by the firmware's own view."""

from typing import Any

from blessed import Terminal

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.framebuf import GS2_HMSB, FrameBuffer
from host_sim.portable.frames import HEIGHT, WIDTH, as_text
from tools import firmware
from tools.formats.user_files import Addon, read_addon

_SEED = 1


def previews(addon: Addon) -> dict[str, str]:
    """Each picture by its caption."""
    modes = firmware.load("snake.rules.modes")
    if addon.kind == "level":
        maze = addon.value
        skin = read_addon(FIRMWARE / "skins/classic.txt", "skin").value
        edges = "wrap" if maze.wraps else "solid"
        picture = _draw(modes.mode_named("levels"), skin, maze)
        return {f"name: {maze.name}, target: {maze.target}, edges: {edges}": picture}
    # A field smaller than the panel has a border, which shows the wall's colours.
    pair = modes.Mode("sample", snakes=2, start_length=12, width=WIDTH - 2, height=HEIGHT - 2)
    return {
        "Two players, food and a wall:": _draw(pair, addon.value),
        "Big mode:": _draw(modes.mode_named("big"), addon.value),
    }


def _draw(mode: Any, skin: Any, maze: Any = None) -> str:
    canvas = FrameBuffer(bytearray(WIDTH * HEIGHT // 4), WIDTH, HEIGHT, GS2_HMSB)
    normal = firmware.load("snake.rules.modes").DIFFICULTIES["normal"]
    dice = firmware.load("snake.rules.dice").Dice(_SEED)
    game = firmware.load("snake.rules.game").Game(mode, normal, dice, maze)
    firmware.load("snake.view.game_view").GameView(canvas, skin, game).lay_out()
    frame = bytes(canvas.pixel(x, y) or 0 for y in range(HEIGHT) for x in range(WIDTH))
    return _in_colour(as_text(frame))


def _in_colour(picture: str) -> str:
    """On a terminal, two columns make an LED square. The symbols stay for the colour-blind."""
    term = Terminal()
    if not term.number_of_colors:
        return picture
    leds = {".": " .", "#": term.red("##"), "*": term.green("**"), "@": term.yellow("@@")}
    return picture.translate(str.maketrans(leds))
