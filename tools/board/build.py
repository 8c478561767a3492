"""Turns firmware/ into the files that go on a board."""

import re
import struct
import zlib
from collections import defaultdict
from functools import lru_cache
from itertools import accumulate
from pathlib import Path, PurePosixPath

from host_sim.cpython import filesystem
from tools import firmware
from tools.board.import_order import in_import_order
from tools.common.errors import UserError
from tools.common.files import walk

FIRMWARE = filesystem.FIRMWARE
MPY_VERSION = 6
_CONST_IMPORT = re.compile(rb"^from micropython import const(?=\r?$)", re.MULTILINE)
_TYPE_IMPORTS = re.compile(rb"^TYPE_CHECKING = False(\r?\n)if TYPE_CHECKING:", re.MULTILINE)


def compiled_files(source: Path | None = None) -> dict[str, bytes]:
    """The firmware with its modules as bytecode; main.py and data files stay as they are."""
    sources = read_files(source or FIRMWARE)
    # main.py is compiled only to find syntax errors: a board starts it from source.
    compiled = {name: bytecode(name, sources[name]) for name in sources if name.endswith(".py")}
    files = {}
    for name, data in in_import_order(sources).items():
        if is_module(name):
            name, data = name.removesuffix(".py") + ".mpy", compiled[name]
        files[name] = data
    return files


def compile_firmware(destination: Path, source: Path | None = None) -> None:
    for name, data in compiled_files(source).items():
        (destination / name).parent.mkdir(parents=True, exist_ok=True)
        (destination / name).write_bytes(data)


def module_names(files: dict[str, bytes]) -> list[str]:
    """The name of each file that an import statement can reach, except main.py."""
    paths = [PurePosixPath(name) for name in files if name != "main.py"]
    stems = [path.with_suffix("").parts for path in paths if path.suffix in (".py", ".mpy")]
    names = [".".join(stem) for stem in stems if all(part.isidentifier() for part in stem)]
    return sorted(name.removesuffix(".__init__") for name in names)


def top_modules() -> list[str]:
    """The firmware's importable files and packages, such as plain_text.py and snake."""
    names = filter(is_module, read_files(filesystem.FIRMWARE))
    return sorted({name.partition("/")[0] for name in names})


def pack(files: dict[str, bytes]) -> bytes:
    """Joins files into the one that scripts/launcher.py mounts, and whose format it describes."""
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


def is_module(name: str) -> bool:
    return name.endswith(".py") and name != "main.py"


def list_files(folder: Path) -> list[Path]:
    """Every file, without what editors and CPython leave."""
    paths = sorted(path.relative_to(folder) for path in walk(folder) if path.is_file())
    return [
        folder / path
        for path in paths
        if not any(part == "__pycache__" or part[-1] == "~" for part in path.parts)
    ]


def read_files(folder: Path) -> dict[str, bytes]:
    """Each by its path as a board spells it."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in list_files(folder)}


@lru_cache(maxsize=512)  # `dev` asks again after every save
def bytecode(name: str, source: bytes) -> bytes:
    if not firmware.HAS_COMPILER:
        raise UserError("This needs mpy-cross, which is not installed. Try: pip install mpy-cross")
    # -s sets the name in tracebacks. The module's own is interned anyway, so it costs no heap.
    module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    try:
        return firmware.compile_source(_without_unused_imports(source), "-s", module)
    except firmware.CompileError as error:
        text = str(error).replace("<stdin>", str(FIRMWARE / name))
        raise UserError(f"firmware/{name} does not compile:\n{text}") from error


def _without_unused_imports(source: bytes) -> bytes:
    """Drops the imports of types and of `const`, which bytecode never needs. Keeps line numbers."""
    return _TYPE_IMPORTS.sub(rb"\1if False:", _CONST_IMPORT.sub(b"", source))
