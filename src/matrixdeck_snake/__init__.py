"""The installed package. What a user imports from it is `matrixdeck_snake.testing`."""

from pathlib import Path

# A wheel has firmware/, host_sim/ and tools/ in this folder. A checkout has them beside src/.
_here = Path(__file__).resolve().parent
if not (_here / "firmware").is_dir():
    __path__.append(str(_here.parents[1]))
