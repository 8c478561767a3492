"""Imports our modules into a process that is the user's, where `tools` may be theirs.

Our modules call each other `tools` and `host_sim`. Here they load as `matrixdeck_snake.tools` and
`matrixdeck_snake.host_sim`, with an `import` that adds the prefix. `sys.path` is left alone.
"""

import builtins
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

_PREFIX = "matrixdeck_snake."
_OURS = ("host_sim", "tools")


def load(name: str) -> Any:
    return import_module(_PREFIX + name)


def _is_ours(name: str) -> bool:
    return name.partition(".")[0] in _OURS


def _import(
    name: str, scope: Any = None, local: Any = None, names: Sequence[str] = (), level: int = 0
) -> Any:
    if level or not _is_ours(name):
        return builtins.__import__(name, scope, local, names, level)
    module = builtins.__import__(_PREFIX + name, scope, local, names)
    return module if names else load(name.partition(".")[0])


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": _import}
        super().exec_module(module)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: ModuleType | None = None, /
    ) -> ModuleSpec | None:
        if not (name.startswith(_PREFIX) and _is_ours(name.removeprefix(_PREFIX))):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
        return spec


sys.meta_path.insert(0, _Finder())
