"""Writes the types that a user's editor finds for `from deck import Deck`.

They are the public members of Deck, and of every class that those lead to. Signatures and
docstrings come from the source, and the types of attributes are those that mypy infers.
A PC has no `framebuf`, so the simulator's stands for it, and what comes from `machine` is Any.
"""

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

from mypy import build, nodes, types
from mypy.modulefinder import BuildSource
from mypy.options import Options

from host_sim.cpython import framebuf
from host_sim.cpython.filesystem import FIRMWARE

STUB = FIRMWARE.parent / "src/deck-stubs/__init__.pyi"
_HEADER = """\
# Made from the firmware by `make types`. Do not edit.

from collections.abc import Callable, Sequence
from typing import Any, Literal
"""


class _Stub:
    def __init__(self, modules: dict[str, nodes.MypyFile]) -> None:
        self._modules = modules
        self._classes: list[nodes.TypeInfo] = []  # grows as members name more of them

    def parts(self) -> Iterator[str]:
        yield _HEADER
        deck = self._modules["deck"].names
        for name in ("WIDTH", "HEIGHT"):
            yield f"{name}: {self._spell(deck[name].type)}\n"
        assert isinstance(deck["Deck"].node, nodes.TypeInfo)
        self._classes.append(deck["Deck"].node)
        for info in self._classes:
            yield f"class {info.name}:\n" + indent("\n".join(self._members(info)), "    ") + "\n"

    def _members(self, info: nodes.TypeInfo) -> Iterator[str]:
        source = ast.parse(Path(self._modules[info.module_name].path).read_bytes())
        (tree,) = (n for n in source.body if isinstance(n, ast.ClassDef) and n.name == info.name)
        if info.name == "Deck":  # the others' docstrings are about how they work inside
            yield f'"""{ast.get_docstring(tree)}"""'
        for name, symbol in info.names.items():
            if isinstance(symbol.node, nodes.Var) and not name.startswith("_"):
                yield f"{name}: {self._spell(symbol.type)}"
        for node in tree.body:
            if isinstance(node, ast.FunctionDef) and _is_public(info.name, node.name):
                yield self._function(node, info.names[node.name].node)

    def _function(self, tree: ast.FunctionDef, checked: nodes.SymbolNode | None) -> str:
        function = checked.func if isinstance(checked, nodes.Decorator) else checked
        assert isinstance(function, nodes.FuncDef)
        assert isinstance(function.type, types.CallableType)
        for argument in ast.walk(tree.args):
            if isinstance(argument, ast.arg) and argument.annotation:
                place = [given.variable.name for given in function.arguments].index(argument.arg)
                argument.annotation = ast.Name(self._spell(function.type.arg_types[place]))
        tree.returns = ast.Name(self._spell(function.type.ret_type))
        tree.args.defaults = [
            value if isinstance(value, ast.Constant) else ast.Constant(...)
            for value in tree.args.defaults
        ]
        tree.body = tree.body[:1] if ast.get_docstring(tree) else [ast.Expr(ast.Constant(...))]
        return ast.unparse(tree)

    def _spell(self, annotation: types.Type | None) -> str:
        match types.get_proper_type(annotation):
            case types.Instance(type=info, args=arguments):
                if re.match(r"(deck|framebuf)\b", info.module_name) and info not in self._classes:
                    self._classes.append(info)
                inner = ", ".join(map(self._spell, arguments))
                inner += ", ..." if info.name == "tuple" else ""
                return f"{info.name}[{inner}]" if arguments else info.name
            case types.UnionType(items=items):
                return " | ".join(dict.fromkeys(map(self._spell, items)))
            case types.TupleType(items=items):
                return f"tuple[{', '.join(map(self._spell, items))}]"
            case types.CallableType(ret_type=result):
                return f"Callable[..., {self._spell(result)}]"
            case types.LiteralType(value=value):
                return f"Literal[{value!r}]"
            case types.NoneType():
                return "None"
            case types.AnyType():
                return "Any"
        raise NotImplementedError(f"{__name__} cannot spell the type {annotation}")


def _is_public(owner: str, method: str) -> bool:
    """A game makes a Deck, and gets everything else from that."""
    if method == "__init__":
        return owner == "Deck"
    return method == "__bool__" or not method.startswith("_")


def stub_text() -> str:
    options = Options()
    options.cache_dir = os.devnull
    options.ignore_missing_imports = options.no_site_packages = options.preserve_asts = True
    options.mypy_path = [str(FIRMWARE)]
    sources = [
        BuildSource(str(FIRMWARE / "deck/__init__.py"), "deck"),
        BuildSource(framebuf.__file__, "framebuf"),
    ]
    return "\n".join(_Stub(build.build(sources, options).files).parts())


if __name__ == "__main__":
    STUB.write_text(stub_text(), "utf-8", newline="\n")
