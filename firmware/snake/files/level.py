"""Reads a level: a few `key: value` lines, and a picture of the field."""

from snake.files import FileError
from snake.rules.maze import Maze
from snake.view import HEIGHT, WIDTH

_STARTS = "^>v<"  # by heading


def read_level(text: str, name: str) -> Maze:
    values = {"name": name, "edges": "solid"}
    picture = ""
    for line in text.split("\n"):
        if ":" in line:
            key, value = line.split(":", 1)
            values[key] = value.strip()
        else:
            picture += line
    starts = [cell for cell, symbol in enumerate(picture) if symbol in _STARTS]
    if len(picture) != WIDTH * HEIGHT or len(starts) != 1 or not values.get("target", "").isdigit():
        raise FileError(f"a level needs a target, and a {WIDTH}x{HEIGHT} picture with one start")
    walls = bytes([symbol == "#" for symbol in picture])
    heading = _STARTS.index(picture[starts[0]])
    target, wraps = int(values["target"]), values["edges"] == "wrap"
    return Maze(values["name"].upper(), walls, starts[0], heading, target, wraps)
