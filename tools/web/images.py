"""What the site carries for a board without MicroPython. Only such a board makes a page load it."""

import json

from tools.board.blank.image import CHIP_NAMES, cached_release
from tools.board.chips import CHIPS
from tools.board.scripts.install import OLDEST_MICROPYTHON
from tools.web.runtime import ESPTOOL, MD5, PAKO, find_package

_WITHOUT = "Without --with-micropython, the page asks its visitor for the file."


def blank_board_files(with_micropython: bool) -> dict[str, bytes]:
    files = {
        "blank-esptool.js": (find_package(ESPTOOL) / "bundle.js").read_bytes(),
        "blank-md5.js": (find_package(MD5) / "src/md5.js").read_bytes(),
    }
    chips = {name: chip._asdict() for name, chip in CHIPS.items()}
    if with_micropython:
        for name, chip in CHIPS.items():
            image = cached_release(chip, _WITHOUT)
            files[image.name] = image.read_bytes()
            chips[name]["image"] = image.name
    values = {"CHIPS": chips, "CHIP_NAMES": CHIP_NAMES, "OLDEST_MICROPYTHON": OLDEST_MICROPYTHON}
    lines = [f"export const {name} = {json.dumps(value)};\n" for name, value in values.items()]
    return {**files, "blank-from-tools.js": "".join(lines).encode()}


def blank_board_licences() -> bytes:
    licences = [
        (ESPTOOL, "LICENSE", "blank-esptool.js"),
        (PAKO, "LICENSE", "within blank-esptool.js"),
        (MD5, "LICENSE.txt", "blank-md5.js"),
    ]
    return b"".join(
        f"\n\n{package.spec} ({use})\n\n".encode() + (find_package(package) / name).read_bytes()
        for package, name, use in licences
    )
