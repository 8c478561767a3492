"""Writes package.json, the list of files for `mpremote mip install`: `make mip`."""

import json

from tools import firmware
from tools.board.build import FIRMWARE, read_files

PATH = FIRMWARE.parent / "package.json"


def contents() -> str:
    version = json.dumps(firmware.version())
    urls = ",\n".join(
        f"    {json.dumps([name, f'firmware/{name}'])}" for name in sorted(read_files(FIRMWARE))
    )
    return f'{{\n  "version": {version},\n  "urls": [\n{urls}\n  ]\n}}\n'


if __name__ == "__main__":
    PATH.write_text(contents(), encoding="utf-8", newline="\n")
