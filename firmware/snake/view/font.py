"""An upper-case proportional font, five pixels high."""

from micropython import const

GLYPH_HEIGHT = const(5)

# Each block names its characters, then draws them side by side.
_ART = """
ABCDEFGHIJKLM
.#. ##. .## ##. ### ### .### #.# ### ..# #..# #.. #...#
#.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.#. #.. ##.##
### ##. #.. #.# ##. ##. #.## ### .#. ..# ##.. #.. #.#.#
#.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.#. #.. #...#
#.# ##. .## ##. ### #.. .### #.# ### .#. #..# ### #...#

NOPQRSTUVWXYZ
#..# .#. ##. .##. ##. .## ### #.# #.# #...# #.# #.# ###
##.# #.# #.# #..# #.# #.. .#. #.# #.# #...# #.# #.# ..#
#.## #.# ##. #..# ##. .#. .#. #.# #.# #.#.# .#. .#. .#.
#..# #.# #.. #.#. #.# ..# .#. #.# #.# ##.## #.# .#. #..
#..# .#. #.. .#.# #.# ##. .#. ### .#. #...# #.# .#. ###

0123456789
### .#. ### ### #.# ### ### ### ### ###
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
#.# .#. ### .## ### ### ### ..# ### ###
#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
### ### ### ### ..# ### ### ..# ### ###

 !?-+:.,'<>^v_
. # ##. ... ... . . .. # .. .. ..#.. ..#.. ...
. # ..# ... .#. # . .. # .# #. .###. ..#.. ...
. # .#. ### ### . . .. . ## ## #.#.# #.#.# ...
. . ... ... .#. # . .# . .# #. ..#.. .###. ...
. # .#. ... ... . # #. . .. .. ..#.. ..#.. ###
"""


def _read(art: str) -> dict[str, bytes]:
    glyphs = {}
    for block in art.strip().split("\n\n"):
        lines = block.split("\n")
        rows = [line.split() for line in lines[1:]]
        for index, character in enumerate(lines[0]):
            columns = bytearray(len(rows[0][index]))
            for y, row in enumerate(rows):
                for x, dot in enumerate(row[index]):
                    columns[x] |= (dot == "#") << y
            glyphs[character] = bytes(columns)
    return glyphs


GLYPHS = _read(_ART)  # a byte for each column, with the top pixel in bit 0
