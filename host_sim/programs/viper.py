"""Runs the functions that MicroPython compiles to machine code as ordinary Python."""

import ast
from functools import partial
from typing import Any

_EMITTERS = ("micropython.bytecode", "micropython.native", "micropython.viper")


class _Pointer:
    """Reads and writes a buffer in items of `size` bytes. What is stored is cut to fit."""

    def __init__(self, size: int, buffer: Any) -> None:
        self._size = size
        self.bytes: memoryview = (
            buffer.bytes if isinstance(buffer, _Pointer) else memoryview(buffer).cast("B")
        )

    def __getitem__(self, index: int) -> int:
        return int.from_bytes(self._item(index), "little", signed=self._size == 4)

    def __setitem__(self, index: int, value: int) -> None:
        self._item(index)[:] = (value % 256**self._size).to_bytes(self._size, "little")

    def _item(self, index: int) -> memoryview:
        if not 0 <= index < len(self.bytes) // self._size:
            raise IndexError("this is outside the buffer; a board would use other memory")
        return self.bytes[index * self._size : (index + 1) * self._size]


CASTS = {
    "ptr": partial(_Pointer, 1),
    "ptr8": partial(_Pointer, 1),
    "ptr16": partial(_Pointer, 2),
    "ptr32": partial(_Pointer, 4),
    "uint": lambda value: int(value) & 0xFFFFFFFF,
}


def make_plain(function: ast.FunctionDef) -> None:
    """MicroPython's compiler reads these decorators itself, so they need no import."""
    is_viper = "micropython.viper" in map(ast.unparse, function.decorator_list)
    function.decorator_list = [
        node for node in function.decorator_list if ast.unparse(node) not in _EMITTERS
    ]
    if is_viper:
        for argument in function.args.args:
            if argument.annotation and (cast := ast.unparse(argument.annotation)) in CASTS:
                line = ast.parse(f"{argument.arg} = {cast}({argument.arg})").body[0]
                function.body.insert(0, ast.increment_lineno(line, argument.lineno - 1))
