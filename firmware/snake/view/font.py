"""An upper-case proportional font, five pixels high."""

from micropython import const

_HEIGHT = const(5)

# Each block names its characters, then draws them side by side. The * is a heart.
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

 !?-+:.,'<>^v_*
. # ##. ... ... . . .. # .. .. ..#.. ..#.. ... .#.#.
. # ..# ... .#. # . .. # .# #. .###. ..#.. ... #####
. # .#. ### ### . . .. . ## ## #.#.# #.#.# ... #####
. . ... ... .#. # . .# . .# #. ..#.. .###. ... .###.
. # .#. ... ... . # #. . .. .. ..#.. ..#.. ### ..#..
"""


def _read(art: str) -> dict[str, int]:
    glyphs = {}
    for block in art.strip().split("\n\n"):
        lines = block.split("\n")
        rows = [line.split() for line in lines[1:]]
        for index, character in enumerate(lines[0]):
            dots = 0
            for y, row in enumerate(rows):
                for x, dot in enumerate(row[index]):
                    dots |= (dot == "#") << (x * _HEIGHT + y)
            glyphs[character] = dots << 3 | len(rows[0][index])
    return glyphs


# A glyph is one small integer, which takes no heap: its width in the lowest three bits, then five
# bits for each column from the left, with the top pixel lowest.
GLYPHS = _read(_ART)
