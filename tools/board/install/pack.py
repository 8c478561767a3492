"""Packs the game's files into the one that scripts/launcher.py mounts."""

import struct
import zlib
from collections import defaultdict
from itertools import accumulate
from pathlib import PurePosixPath

from tools.common.errors import UserError


def pack(files: dict[str, bytes]) -> bytes:
    folders: dict[str, set[str]] = defaultdict(set)
    for name in files:
        path = PurePosixPath("/", name)
        for entry in (path, *path.parents[:-1]):
            folders[str(entry.parent).rstrip("/") + "/"].add(entry.name)
    contents = {folder: "\n".join(sorted(names)).encode() for folder, names in folders.items()}
    contents |= {f"/{name}": data for name, data in files.items()}

    keys = [struct.pack("<I", zlib.crc32(path.encode())) for path in contents]
    index = b"".join(keys)
    for number, (name, key) in enumerate(zip(contents, keys, strict=True)):
        if index.find(key) != 4 * number:
            raise UserError(f"firmware{name} has the same checksum as another path. Rename it.")
    starts = accumulate(map(len, contents.values()), initial=8 * len(keys) + 8)
    header = struct.pack("<I", len(keys)) + index + struct.pack(f"<{len(keys) + 1}I", *starts)
    return header + b"".join(contents.values())
