"""Loads the firmware on CPython.

Each boot gets a private copy of every firmware module, with an `import` and an `open` of its own.
So the firmware sees MicroPython's modules and the board's files, and the rest of the process
sees neither.
"""

import builtins
import posixpath
import shutil
import struct
import sys
import tempfile
import weakref
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import IO, Any

from host_sim.cpython import framebuf
from host_sim.cpython.filesystem import FILE, FIRMWARE, FOLDER, GAME_FOLDER, FileSystem
from host_sim.cpython.tracebacks import describe
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.limits import GAME_HEAP, WHOLE_HEAP

_SIMULATOR = Path(__file__).resolve().parents[1]
_SAME_ON_BOTH = ("array", "binascii", "io", "json")
STAND_INS = {"framebuf": framebuf, "micropython": SimpleNamespace(const=lambda value: value)}


class Runtime:
    """The board's files are those in `root`, or else in a folder that is thrown away."""

    def __init__(self, root: Path | None = None, firmware: Path = FIRMWARE) -> None:
        if root is None:
            root = Path(tempfile.mkdtemp(prefix="matrixdeck-"))
            weakref.finalize(self, shutil.rmtree, root, ignore_errors=True)
        self.root = root
        self.firmware = firmware
        self.aliases: dict[str, str] = {}  # see choose_aliases()
        self.files = FileSystem(root, firmware)

    def boot(self, modules: Mapping[str, object]) -> Callable[[str], Any]:
        self.files.reset()
        return Importer(modules, self.files.open, self.firmware).load


def load_firmware(name: str, firmware: Path = FIRMWARE) -> Any:
    """Imports a firmware module for the tools to use. Its paths are the PC's."""
    return Importer(fake_modules(Board(), 0), open, firmware).load(name)


def forget_firmware() -> None:
    """Has later loads read the files again."""
    _compiled.cache_clear()


def usual_config() -> dict[str, Any]:
    """The board that is simulated unless one is asked for: a second stick lets two play."""
    return dict(load_firmware("deck.config").resolve({"stick2": {"x": 34, "y": 35}}, "ESP32"))


class Importer:
    def __init__(
        self,
        modules: Mapping[str, object],
        open_file: Callable[..., IO[Any]],
        firmware: Path = FIRMWARE,
    ) -> None:
        self._firmware = firmware
        self._modules: dict[str, Any] = {name: import_module(name) for name in _SAME_ON_BOTH}
        self._modules["struct"] = SimpleNamespace(**vars(struct) | {"pack_into": _pack_into})
        self._modules["sys"] = SimpleNamespace(
            modules=self._modules,
            print_exception=_print_exception,
            exit=sys.exit,
            path=[GAME_FOLDER.rstrip("/")],
        )
        # CPython's collector is slow, and of no use here. Its objects' sizes say nothing of a
        # board's, so the heap is always as a game finds it.
        self._modules["gc"] = SimpleNamespace(
            collect=lambda: None,
            threshold=lambda *_: -1,
            mem_free=lambda: GAME_HEAP,
            mem_alloc=lambda: WHOLE_HEAP - GAME_HEAP,
        )
        self._modules.update(STAND_INS, **modules)
        self._builtins = {**vars(builtins), "__import__": self._import, "open": open_file}
        self._builtins["execfile"] = self.execfile
        self._builtins["const"] = lambda value: value  # MicroPython needs no import for it
        self._own_builtins = self._builtins  # for the user's files

    def load(self, name: str) -> Any:
        package, _, child = name.rpartition(".")
        parent = self.load(package) if package else None
        if name not in self._modules:
            self._load_source(name)
            if parent:
                setattr(parent, child, self._modules[name])
        return self._modules[name]

    def _load_source(self, name: str) -> None:
        package = name.rpartition(".")[0]
        if not package:
            folders = self._modules["sys"].path
        elif hasattr(self._modules[package], "__path__"):
            folders = [self._modules[package].__path__]
        else:
            folders = []
        for folder in folders:
            if self._load_from(folder, name):
                return
        raise ImportError(f"no module named '{name}'", name=name)

    def _load_from(self, folder: str, name: str) -> bool:
        """Returns whether that folder of the board has the module."""
        stem = posixpath.join(folder, name.rpartition(".")[2])
        if stem.startswith(GAME_FOLDER):
            return self._load_firmware(stem, name)
        if self._kind(stem) == FOLDER:
            file = f"{stem}/__init__.py"
            code = self._compile_file(file) if self._kind(file) else compile("", file, "exec")
            self._execute(name, code, self._own_builtins, __file__=file, __path__=stem)
        elif self._kind(file := f"{stem}.py") == FILE:
            self._execute(name, self._compile_file(file), self._own_builtins, __file__=file)
        else:
            return False
        return True

    def _load_firmware(self, stem: str, name: str) -> bool:
        code = _compiled(self._firmware, name)
        if code and code.co_filename.endswith("__init__.py"):
            self._execute(name, code, self._builtins, __file__=f"{stem}/__init__.py", __path__=stem)
        elif code:
            self._execute(name, code, self._builtins, __file__=f"{stem}.py")
        return code is not None

    def _kind(self, path: str) -> int | None:
        try:
            return int(self._modules["os"].stat(path)[0])
        except OSError:
            return None

    def _execute(self, name: str, code: CodeType, builtin: dict[str, Any], **names: str) -> None:
        module = self._modules[name] = ModuleType(name)
        vars(module).update(names, __builtins__=builtin)
        try:
            exec(code, vars(module))
        except BaseException:
            self._modules.pop(name, None)  # or the next import would get half a module
            raise

    def execfile(self, path: str, names: dict[str, Any]) -> None:
        names["__builtins__"] = self._own_builtins
        exec(self._compile_file(path), names)

    def _compile_file(self, path: str) -> CodeType:
        with self._builtins["open"](path, "rb") as file:
            return self._compile(path, file.read())

    def _compile(self, path: str, source: bytes) -> CodeType:
        return compile(source, path, "exec")

    def _import(
        self,
        name: str,
        _globals: Any = None,
        _locals: Any = None,
        names: Sequence[str] = (),
        *_: int,
    ) -> Any:
        module = self.load(name)
        for wanted in names or ():
            if not hasattr(module, wanted):
                try:
                    self.load(f"{name}.{wanted}")
                except ImportError as error:
                    if error.name == f"{name}.{wanted}":
                        error.msg = f"can't import name {wanted} from {name}"
                    raise
        return module if names else self.load(name.partition(".")[0])


@cache
def _compiled(firmware: Path, name: str) -> CodeType | None:
    stem = firmware.joinpath(*name.split("."))
    for path in (stem / "__init__.py", stem.with_suffix(".py")):
        if path.is_file():
            source = path.read_bytes()
            if b"\0" in source:  # Python's own complaint names no file.
                raise SyntaxError("save this file as UTF-8", (str(path), 1, None, ""))
            return compile(source, path, "exec")
    return None


def _pack_into(layout: str, buffer: bytearray, offset: int, *values: object) -> None:
    """MicroPython also packs a str, as its UTF-8."""
    encoded = (value.encode() if isinstance(value, str) else value for value in values)
    struct.pack_into(layout, buffer, offset, *encoded)


def _print_exception(error: BaseException, file: IO[str] | None = None) -> None:
    """Without the simulator's own frames, which a board would not have."""
    text = describe(error, lambda name: not Path(name).is_relative_to(_SIMULATOR))
    print(text, file=file or sys.stderr)
