"""Imports a user's game and its modules, so that no loop of theirs can hang the PC."""

import __future__

import ast
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from host_sim.cpython.runtime import Importer
from host_sim.portable.limits import TOO_DEEP
from host_sim.programs import viper
from host_sim.programs.flash import Flash
from host_sim.programs.neopixel import neopixel_module

SourceCheck = Callable[[str, bytes], None]  # is shown each file's path and source before it runs

_STEP = "__step__"
_CHECK_DEPTH = "__check_depth__"
_SAME_ON_BOTH = ("cmath", "collections", "errno", "hashlib", "heapq", "math", "re", "select")
# The fakes of these serve only the firmware. A timer's callback runs in the simulator's thread,
# where a loop or a mistake of the user's would stop the simulator itself.
_NOT_IN_MACHINE = ("Timer", "lightsleep")
_LEFT_OUT = (
    *("_thread", "asyncio", "bluetooth", "btree", "ctypes", "deflate", "dht", "ds18x20", "esp"),
    *("espnow", "network", "ntptime", "onewire", "platform", "requests", "socket"),
    *("ssl", "vfs", "webrepl"),
)


class UserImporter(Importer):
    """`step` is called at each turn of the user's loops and each call of their functions.

    It is told whether that is a `while` loop.
    """

    def __init__(
        self,
        modules: Mapping[str, object],
        flash: Flash,
        firmware: Path,
        step: Callable[[bool], bool],
        show: Callable[..., None],
        check: SourceCheck,
        deepest_calls: int,
    ) -> None:
        super().__init__(modules, flash.open, firmware)
        self._flash = flash
        self._check = check
        self._deepest_calls = deepest_calls
        self.users_files: set[str] = set()  # as a traceback names them
        self._modules["sys"].path.append("/")
        self._own_builtins = {
            **self._builtins,
            **viper.CASTS,
            "__import__": self._import_for_user,
            _STEP: step,
            _CHECK_DEPTH: self._check_depth,
            "input": _no_input,
            "print": show,
        }
        self._modules["micropython"] = _PartialModule(
            "micropython", const=lambda value: value, native=lambda function: function
        )
        self._modules["sys"] = _PartialModule("sys", **vars(self._modules["sys"]))
        self._modules["gc"] = _PartialModule("gc", **vars(self._modules["gc"]))

    def _check_depth(self) -> None:
        """Each of the user's functions calls this first. A board raises the same kind of error."""
        calls = 0
        frame: FrameType | None = sys._getframe(1)
        while frame:
            code = frame.f_code
            # Only some releases of CPython give a comprehension a frame.
            is_call = code.co_name.isidentifier() or code.co_name == "<lambda>"
            calls += is_call and code.co_filename in self.users_files
            frame = frame.f_back
        if calls > self._deepest_calls:
            raise RuntimeError(f"maximum recursion depth exceeded: {TOO_DEEP}")

    def _compile(self, path: str, source: bytes) -> CodeType:
        path = str(self._flash.source_of(path) or path)
        self.users_files.add(path)
        self._check(path, source)
        tree = ast.fix_missing_locations(_AddSteps().visit(ast.parse(source, path)))
        # MicroPython does not evaluate annotations.
        code: CodeType = compile(tree, path, "exec", flags=__future__.annotations.compiler_flag)
        return code

    def _load_source(self, name: str) -> None:
        plain = name.removeprefix("u")  # older programs import utime, urandom and so on
        if plain in _SAME_ON_BOTH:
            self._modules[name] = import_module(plain)
            return
        try:
            super()._load_source(name)
        except ImportError as error:
            if error.name == name and plain in self._modules:
                self._modules[name] = self._modules[plain]
            elif error.name == name and plain in _LEFT_OUT:
                raise ImportError(
                    f"the simulator leaves out the module '{name}'", name=name
                ) from None
            elif error.name == name and name in sys.stdlib_module_names:
                raise ImportError(
                    f"{error}: the PC has it, but a deck does not", name=name
                ) from None
            else:
                raise

    def _load_from(self, folder: str, name: str) -> bool:
        if folder != ".frozen":
            return super()._load_from(folder, name)
        if name == "neopixel":
            self._modules[name] = neopixel_module(self._modules["machine"])
        return name == "neopixel"

    def _import_for_user(
        self,
        name: str,
        importer: Any = None,
        _locals: Any = None,
        names: Sequence[str] = (),
        level: int = 0,
    ) -> Any:
        if level:
            own_name = importer["__name__"]
            package = own_name if "__path__" in importer else own_name.rpartition(".")[0]
            name = resolve_name("." * level + name, package)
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
        call = ast.Call(
            ast.Name(_STEP, ast.Load()), [ast.Constant(isinstance(node, ast.While))], []
        )
        if isinstance(node, ast.While | ast.For | ast.FunctionDef):
            node.body.insert(0, ast.copy_location(ast.Expr(call), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, call)
        check_depth = ast.Call(ast.Name(_CHECK_DEPTH, ast.Load()), [], [])
        if isinstance(node, ast.FunctionDef):
            node.body.insert(0, ast.copy_location(ast.Expr(check_depth), node))
        elif isinstance(node, ast.Lambda):
            node.body = ast.BoolOp(ast.Or(), [check_depth, node.body])
        return node


def _no_input(_prompt: str = "") -> str:
    raise NotImplementedError("the simulator leaves out input(); read the stick and the buttons")
