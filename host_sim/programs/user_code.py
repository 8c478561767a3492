"""Imports a user's program and the modules beside it, so that no loop of theirs can hang the PC."""

import __future__

import ast
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import IO, Any

from host_sim.cpython.runtime import Importer
from host_sim.programs import viper

Judge = Callable[[str, bytes], None]  # is shown each file's path and source before it runs

_STEP = "__step__"
_SAME_ON_BOTH = ("cmath", "collections", "errno", "hashlib", "heapq", "math", "re", "select")
# The fakes of these serve only the firmware. A timer's callback runs in the simulator's thread,
# where a loop or a mistake of the user's would stop the simulator itself.
_NOT_IN_MACHINE = ("Timer", "lightsleep")
_LEFT_OUT = (
    *("_thread", "asyncio", "bluetooth", "btree", "ctypes", "deflate", "dht", "ds18x20", "esp"),
    *("espnow", "neopixel", "network", "ntptime", "onewire", "platform", "requests", "socket"),
    *("ssl", "vfs", "webrepl"),
)


class UserImporter(Importer):
    """`step` is called at each turn of the user's loops and each call of their functions.

    MicroPython's modules and the firmware's come before the user's, so that a program may be
    called snake.py or random.py. Each file that is read is added to `files`.
    """

    def __init__(
        self,
        modules: Mapping[str, object],
        open_file: Callable[..., IO[Any]],
        folder: Path,
        files: set[Path],
        step: Callable[[], bool],
        show: Callable[..., None],
        judge: Judge,
        firmware: Path,
    ) -> None:
        super().__init__(modules, open_file, firmware)
        self._folder = folder
        self._files = files
        self._judge = judge
        self._own_builtins = {
            **self._builtins,
            **viper.CASTS,
            "__import__": self._import_for_user,
            _STEP: step,
            "input": _no_input,
            "print": show,
        }
        self._modules["micropython"] = _PartialModule(
            "micropython", const=lambda value: value, native=lambda function: function
        )
        self._modules["sys"] = _PartialModule("sys", **vars(self._modules["sys"]))
        self._modules["gc"] = _PartialModule("gc", **vars(self._modules["gc"]))

    def run(self, path: Path, name: str) -> None:
        self._files.add(path)
        code = self._compile(str(path), path.read_bytes())
        self._execute(name, code, path.name, self._own_builtins)

    def _compile(self, path: str, source: bytes) -> CodeType:
        self._judge(path, source)
        tree = ast.fix_missing_locations(_AddSteps().visit(ast.parse(source, path)))
        # MicroPython does not evaluate annotations.
        code: CodeType = compile(tree, path, "exec", flags=__future__.annotations.compiler_flag)
        return code

    def _load_source(self, name: str) -> None:
        try:
            super()._load_source(name)
        except ImportError as error:
            if error.name != name:
                raise
            self._load_other(name)

    def _load_other(self, name: str) -> None:
        stem = self._folder.joinpath(*name.split("."))
        plain = name.removeprefix("u")  # older programs import utime, urandom and so on
        files = [path for path in (stem / "__init__.py", stem.with_suffix(".py")) if path.is_file()]
        if plain in _SAME_ON_BOTH:
            self._modules[name] = import_module(plain)
        elif files:
            self.run(files[0], name)
        elif stem.is_dir():
            self._modules[name] = ModuleType(name)
        elif plain in self._modules:
            self._modules[name] = self._modules[plain]
        elif plain in _LEFT_OUT:
            raise ImportError(f"the simulator leaves out the module '{name}'", name=name)
        else:
            self._files.add(stem.with_suffix(".py"))  # watched, so that creating it restarts
            raise ImportError(f"no module named '{name}'", name=name)

    def _import_for_user(
        self,
        name: str,
        _globals: Any = None,
        _locals: Any = None,
        names: Sequence[str] = (),
        level: int = 0,
    ) -> Any:
        if level:
            raise ImportError("the simulator leaves out relative imports; give the whole name")
        module = self.load(name)
        if module is self._modules["select"]:  # the firmware's can only wait
            module = import_module("select")
        if module is self._modules["machine"]:
            module = _ModuleWithout(module, _NOT_IN_MACHINE)
        if names == ("*",):
            return module
        for wanted in names or ():
            self._require(module, name, wanted)
        return module if names or "." not in name else self.load(name.partition(".")[0])

    def _require(self, module: Any, name: str, wanted: str) -> None:
        try:
            getattr(module, wanted)
        except AttributeError as absent:
            try:
                self.load(f"{name}.{wanted}")
            except ImportError as error:
                if error.name != f"{name}.{wanted}":
                    raise
                raise ImportError(str(absent)) from None


class _PartialModule:
    def __init__(self, name: str, **members: object) -> None:
        vars(self).update(members, __name__=name)

    def __getattr__(self, name: str) -> object:
        raise AttributeError(f"the simulator leaves out {self.__name__}.{name}")


class _ModuleWithout:
    def __init__(self, module: Any, names: Sequence[str]) -> None:
        self._module, self._names = module, names
        self.__all__ = [name for name in module.__all__ if name not in names]

    def __getattr__(self, name: str) -> object:
        if name in self._names:
            raise AttributeError(
                f"the simulator leaves out {self._module.__name__}.{name}, which a real board has. "
                "Use time.sleep_ms() and time.ticks_ms()"
            )
        return getattr(self._module, name)


class _AddSteps(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.FunctionDef):
            viper.make_plain(node)
        call = ast.Call(ast.Name(_STEP, ast.Load()), [], [])
        if isinstance(node, ast.While | ast.For | ast.FunctionDef):
            node.body.insert(0, ast.copy_location(ast.Expr(call), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, call)
        return node


def _no_input(_prompt: str = "") -> str:
    raise NotImplementedError("the simulator leaves out input(); read the stick and the buttons")
