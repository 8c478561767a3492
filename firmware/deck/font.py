"""An upper-case proportional font, five pixels high."""

# Each block names its characters, then draws them side by side. The * is a heart.
_ART = b"""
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


def _read(art: bytes) -> dict[int, int]:
    glyphs = {}
    for block in art.strip().split(b"\n\n"):
        names, picture = block.split(b"\n", 1)
        rows = picture.replace(b".", b"0").replace(b"#", b"1").split()
        for index, code in enumerate(names):
            dots = y = 0
            for at in range(index, len(rows), len(names)):
                dots |= int(rows[at], 32) << y  # in base 32, a digit takes five bits
                y += 1
            glyphs[code] = dots << 3 | len(rows[index])
    return glyphs


# By ASCII code. A glyph is one small integer, which takes no heap: its width in the lowest three
# bits, then five bits for each column from the right, with the top pixel lowest.
GLYPHS = _read(_ART)
