"""Fills a flash image with the PC's files."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FOLDER = 0x4000


def copy_folder(source: str, files: "Any", target: str = "") -> None:
    """`files` is a file system that is not mounted."""
    for entry in sorted(os.ilistdir(source)):  # type: ignore[attr-defined]
        name = "/" + entry[0]
        if name == "/__pycache__":
            continue
        if os.stat(source + name)[0] & _FOLDER:
            if entry[0] not in [made[0] for made in files.ilistdir(target + "/")]:
                files.mkdir(target + name)
            copy_folder(source + name, files, target + name)
        else:
            with open(source + name, "rb") as old, files.open(target + name, "wb") as new:
                new.write(old.read())
